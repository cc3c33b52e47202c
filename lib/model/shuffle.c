/* Dealing into random buckets and shuffling each is uniform too (Rao and Sandelius), and in cache.
 */
#include "model/shuffle.h"

#include "base/memory.h"
#include "base/threads.h"
#include "graph/partition.h"

struct shuffling {
    const struct edge *events;
    struct random dealing, ordering;
    size_t buckets;
    struct partition dealt;
};

static size_t deal_at_random(const void *context, struct hand *hand)
{
    const struct shuffling job = *(const struct shuffling *)context;
    for (size_t i = 0, first = hand->first, count = hand->count; i < count; i++) {
        hand->edges[i] = job.events[first + i];
        hand->buckets[i] = (uint16_t)scale_bits(random_at(job.dealing, first + i), job.buckets);
    }
    return hand->count;
}

static void shuffle_bucket(void *context, struct task task)
{
    const struct shuffling *job = context;
    struct random random = random_part(job->ordering, task.index);
    struct edge *edges = job->dealt.edges + job->dealt.starts[task.index];
    for (size_t left = job->dealt.starts[task.index + 1] - job->dealt.starts[task.index];
         left > 1;) {
        size_t chosen = random_below(&random, left--);
        struct edge last = edges[left];
        edges[left] = edges[chosen];
        edges[chosen] = last;
    }
}

void shuffle_events(struct graph *graph, struct random random)
{
    struct shuffling job = {.events = graph->events,
                            .dealing = random_part(random, 0),
                            .ordering = random_part(random, 1),
                            .buckets = (size_t)1 << bucket_bits_for(graph->event_count)};
    job.dealt = partition_edges(graph->event_count, job.buckets, deal_at_random, &job);
    parallel_for(job.buckets, 1, shuffle_bucket, &job);
    struct edge *shuffled = job.dealt.edges;
    job.dealt.edges = graph->events;
    graph->events = shuffled;
    partition_free(&job.dealt);
}
