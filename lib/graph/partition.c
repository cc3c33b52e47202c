#include "graph/partition.h"

#include "base/memory.h"

enum { BUCKET_EDGES = 1 << 14, PILE_EDGES = 64, MAX_BUCKET_BITS = 12 };

struct dealing {
    struct partition partition;
    dealer *deal;
    const void *context;
    struct hand *hands; /* for each worker */
};

unsigned bucket_bits_for(size_t edges)
{
    return MIN(bit_width(edges / BUCKET_EDGES), MAX_BUCKET_BITS);
}

static void deal_stretch(void *context, struct task task)
{
    struct dealing *job = context;
    struct hand hand = job->hands[task.worker];
    if (!hand.edges) { /* a worker's first stretch is its longest */
        NEW(hand.edges, task.end - task.first);
        NEW(hand.buckets, task.end - task.first);
        job->hands[task.worker] = hand;
    }
    hand.first = task.first;
    hand.count = task.end - task.first;
    size_t dealt = job->deal(job->context, hand), buckets = job->partition.buckets;
    /* Each pile's end counts up from its start. */
    uint32_t *ends = job->partition.pile_starts + task.index * (buckets + 1) + 1, total = 0;
    for (size_t i = 0; i < dealt; i++)
        ends[hand.buckets[i]]++;
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        uint32_t count = ends[bucket];
        ends[bucket] = total;
        total += count;
    }
    struct edge *stretch = job->partition.edges + task.first;
    for (size_t i = 0; i < dealt; i++)
        stretch[ends[hand.buckets[i]]++] = hand.edges[i];
}

struct partition partition_edges(struct edge *room, size_t items, size_t buckets, dealer *deal,
                                 const void *context)
{
    size_t grain = MAX(PILE_EDGES * buckets, GRAIN) + 200, stretches = divide_up(items, grain);
    struct dealing job = {{room, buckets, stretches, grain}, deal, context};
    NEW(job.partition.pile_starts, stretches * (buckets + 1));
    NEW(job.hands, threads_here());
    parallel_for(items, grain, deal_stretch, &job);
    for (unsigned worker = 0; worker < threads_here(); worker++) {
        release(job.hands[worker].edges);
        release(job.hands[worker].buckets);
    }
    release(job.hands);
    return job.partition;
}

size_t bucket_start(const struct partition *partition, size_t bucket)
{
    size_t start = 0;
    for (size_t stretch = 0; stretch < partition->stretches; stretch++)
        start += pile_starts(partition, stretch)[bucket];
    return start;
}
