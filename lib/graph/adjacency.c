/* Arcs are sorted into ranges of their tails, and each range is then a counting sort in cache. */
#include "graph/adjacency.h"

#include "base/memory.h"
#include "base/threads.h"
#include "graph/partition.h"

enum { AHEAD = 48 };

struct building {
    const struct edge *events;
    const uint32_t *ranks;
    enum arc_direction direction;
    unsigned shift; /* from a tail to its bucket */
    struct partition arcs;
    struct adjacency adjacency;
};

/* Writes an arc, to be overwritten by the next if it is a loop. Returns the new count. */
static inline size_t put_arc(struct bucket_batch batch, size_t count, struct edge arc,
                             unsigned shift)
{
    batch.edges[count] = arc;
    batch.buckets[count] = (uint16_t)((uint64_t)arc.u >> shift);
    return count + is_edge(arc);
}

/* Item 2e is event e forwards, and item 2e + 1 backwards. */
static size_t bucket_both_ways(const void *context, struct bucket_batch batch)
{
    const struct building job = *(const struct building *)context;
    size_t count = 0;
    for (size_t item = batch.first, end = item + batch.count; item < end; item++) {
        struct edge event = job.events[item / 2];
        struct edge arc = item % 2 ? reverse_of(event) : event;
        count = put_arc(batch, count, arc, job.shift);
    }
    return count;
}

static size_t bucket_one_way(const void *context, struct bucket_batch batch)
{
    const struct building job = *(const struct building *)context;
    size_t count = 0;
    for (size_t i = batch.first, end = i + batch.count; i < end; i++) {
        struct edge event = job.events[i];
        struct edge arc = job.direction == BACKWARD ? reverse_of(event) : event;
        count = put_arc(batch, count, arc, job.shift);
    }
    return count;
}

static size_t bucket_by_rank(const void *context, struct bucket_batch batch)
{
    const struct building job = *(const struct building *)context;
    size_t count = 0;
    for (size_t i = batch.first, end = i + batch.count; i < end; i++) {
        struct edge coming = job.events[MIN(i + AHEAD, end - 1)];
        prefetch(&job.ranks[coming.u]);
        prefetch(&job.ranks[coming.v]);
        uint32_t u = job.ranks[job.events[i].u], v = job.ranks[job.events[i].v];
        count = put_arc(batch, count, (struct edge){MAX(u, v), MIN(u, v)}, job.shift);
    }
    return count;
}

static void sort_bucket(const struct building *job, size_t bucket)
{
    size_t *starts = job->adjacency.starts;
    uint32_t *targets = job->adjacency.targets;
    for (size_t segment = 0; segment < job->arcs.segments; segment++)
        for (struct edge_run run = bucket_run(&job->arcs, bucket, segment); run.first < run.end;)
            starts[run.first++->u + 1]++;
    /* Each list's end counts up from its start. */
    size_t end = MIN((bucket + 1) << job->shift, job->adjacency.nodes);
    for (size_t node = bucket << job->shift, total = bucket_start(&job->arcs, bucket); node < end;
         node++) {
        size_t length = starts[node + 1];
        starts[node + 1] = total;
        total += length;
    }
    for (size_t segment = 0; segment < job->arcs.segments; segment++)
        for (struct edge_run run = bucket_run(&job->arcs, bucket, segment); run.first < run.end;
             run.first++)
            targets[starts[run.first->u + 1]++] = run.first->v;
}

static void sort_task(void *job, struct task task)
{
    for (size_t bucket = task.first; bucket < task.end; bucket++)
        sort_bucket(job, bucket);
}

static struct adjacency build(struct building job, struct edge *room, size_t items,
                              bucket_chooser *choose)
{
    uint32_t nodes = job.adjacency.nodes;
    job.shift = bit_width(nodes >> bucket_bits_for(items));
    job.arcs = partition_edges(room, items, divide_up(nodes, (size_t)1 << job.shift), choose, &job);
    NEW(job.adjacency.starts, (size_t)nodes + 1);
    NEW(job.adjacency.targets, bucket_start(&job.arcs, job.arcs.buckets) + ADJACENCY_SLACK);
    parallel_for(job.arcs.buckets, bucket_grain(&job.arcs), sort_task, &job);
    release(job.arcs.run_starts);
    return job.adjacency;
}

struct adjacency adjacency_both_ways(const struct graph *graph)
{
    struct edge *room = allocate(2 * graph->event_count, sizeof *room);
    struct adjacency adjacency =
        build((struct building){graph->events, .adjacency.nodes = graph->nodes}, room,
              2 * graph->event_count, bucket_both_ways);
    release(room);
    return adjacency;
}

struct adjacency adjacency_of_arcs(const struct graph *graph, enum arc_direction direction)
{
    struct edge *room = allocate(graph->event_count, sizeof *room);
    struct adjacency adjacency = build(
        (struct building){graph->events, .direction = direction, .adjacency.nodes = graph->nodes},
        room, graph->event_count, bucket_one_way);
    release(room);
    return adjacency;
}

struct adjacency adjacency_by_rank(const struct graph *graph, const uint32_t *ranks,
                                   enum event_use use)
{
    struct edge *spare = use == KEEP_EVENTS ? allocate(graph->event_count, sizeof *spare) : NULL;
    struct adjacency adjacency =
        build((struct building){graph->events, ranks, .adjacency.nodes = graph->nodes},
              spare ? spare : graph->events, graph->event_count, bucket_by_rank);
    release(spare);
    return adjacency;
}

void adjacency_free(struct adjacency *adjacency)
{
    release(adjacency->starts);
    release(adjacency->targets);
}
