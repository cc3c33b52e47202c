#include "graph/partition.h"

#include "base/memory.h"
#include "base/threads.h"

#include <string.h>

enum { BUCKET_EDGES = 1 << 15, MAX_TASKS = 256 };

struct dealing {
    struct partition partition;
    dealer *deal;
    const void *context;
};

unsigned bucket_bits_for(size_t edges)
{
    return MIN(bit_width(edges / BUCKET_EDGES), MAX_BUCKET_BITS);
}

static size_t next_hand(const struct dealing *job, struct hand *hand, size_t first, size_t end)
{
    hand->first = first;
    hand->count = MIN(DEAL_BATCH, end - first);
    return job->deal(job->context, hand);
}

static void count_task(void *context, struct task task)
{
    const struct dealing *job = context;
    size_t *counts = job->partition.task_starts + task.index * job->partition.buckets;
    struct hand hand;
    for (size_t first = task.first; first < task.end; first += DEAL_BATCH)
        for (size_t i = 0, dealt = next_hand(job, &hand, first, task.end); i < dealt; i++)
            counts[hand.buckets[i]]++;
}

static void scatter_task(void *context, struct task task)
{
    const struct dealing *job = context;
    const struct partition *partition = &job->partition;
    struct edge *places[1 << MAX_BUCKET_BITS];
    for (size_t b = 0; b < partition->buckets; b++)
        places[b] = partition->edges + partition->task_starts[task.index * partition->buckets + b];
    struct hand hand;
    for (size_t first = task.first; first < task.end; first += DEAL_BATCH)
        for (size_t i = 0, dealt = next_hand(job, &hand, first, task.end); i < dealt; i++) {
            struct edge *place = places[hand.buckets[i]]++;
            prefetch(place + 8); /* the hardware cannot follow so many streams */
            *place = hand.edges[i];
        }
}

struct partition partition_edges(size_t items, size_t buckets, dealer *deal, const void *context)
{
    struct dealing job = {{.buckets = buckets}, deal, context};
    struct partition *partition = &job.partition;
    partition->grain = MAX(divide_up(items, MAX_TASKS), 4 * (size_t)EVENT_GRAIN);
    size_t tasks = divide_up(items, partition->grain);
    NEW(partition->task_starts, tasks * buckets);
    NEW(partition->starts, buckets + 1);
    parallel_for(items, partition->grain, count_task, &job);

    size_t total = 0;
    for (size_t b = 0; b < buckets; partition->starts[++b] = total)
        for (size_t task = 0; task < tasks; task++) {
            size_t count = partition->task_starts[task * buckets + b];
            partition->task_starts[task * buckets + b] = total;
            total += count;
        }
    NEW(partition->edges, total);
    parallel_for(items, partition->grain, scatter_task, &job);
    return *partition;
}

void partition_free(struct partition *partition)
{
    release(partition->edges);
    release(partition->starts);
    release(partition->task_starts);
}
