/* Random buckets, each shuffled in cache, give a uniform order too (Rao and Sandelius). */
#include "model/shuffle.h"

#include "base/memory.h"
#include "base/threads.h"
#include "graph/partition.h"

#include <string.h>

struct shuffling {
    const struct edge *events;
    struct random bucketing, ordering;
    size_t buckets;
    struct partition partition;
    struct edge *shuffled;
};

static size_t bucket_at_random(const void *context, struct bucket_batch batch)
{
    const struct shuffling job = *(const struct shuffling *)context;
    memcpy(batch.edges, job.events + batch.first, batch.count * sizeof *batch.edges);
    for (size_t i = 0; i < batch.count; i++)
        batch.buckets[i] =
            (uint16_t)scale_bits(random_at(job.bucketing, batch.first + i), job.buckets);
    return batch.count;
}

/* Fisher and Yates's shuffle, inside out. */
static void shuffle_bucket(const struct shuffling *job, size_t bucket)
{
    struct random random = random_part(job->ordering, bucket);
    struct edge *edges = job->shuffled + bucket_start(&job->partition, bucket);
    for (size_t segment = 0, count = 0; segment < job->partition.segments; segment++)
        for (struct edge_run run = bucket_run(&job->partition, bucket, segment);
             run.first < run.end; count++) {
            size_t place = random_below(&random, count + 1);
            edges[count] = edges[place];
            edges[place] = *run.first++;
        }
}

static void shuffle_task(void *job, struct task task)
{
    for (size_t bucket = task.first; bucket < task.end; bucket++)
        shuffle_bucket(job, bucket);
}

void shuffle_events(struct graph *graph, struct random random)
{
    struct shuffling job = {.events = graph->events,
                            .bucketing = random_part(random, 0),
                            .ordering = random_part(random, 1),
                            .buckets = (size_t)1 << bucket_bits_for(graph->event_count)};
    job.partition =
        partition_edges(graph->events, graph->event_count, job.buckets, bucket_at_random, &job);
    NEW(job.shuffled, graph->event_count);
    parallel_for(job.buckets, bucket_grain(&job.partition), shuffle_task, &job);
    release(job.partition.run_starts);
    release(graph->events);
    graph->events = job.shuffled;
}
