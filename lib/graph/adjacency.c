/* Arcs are dealt into ranges of their tails, and each range is then a counting sort in cache. */
#include "graph/adjacency.h"

#include "base/memory.h"
#include "base/threads.h"
#include "graph/partition.h"

enum { AHEAD = 48 };

struct building {
    const struct edge *events;
    const uint32_t *ranks;
    unsigned shift; /* from a tail to its bucket */
    struct partition arcs;
    struct adjacency adjacency;
};

/* Item 2e is event e forwards, and item 2e + 1 backwards. */
static size_t deal_both_ways(const void *context, struct hand *hand)
{
    const struct building job = *(const struct building *)context;
    size_t dealt = 0;
    for (size_t item = hand->first, end = item + hand->count; item < end; item++) {
        struct edge event = job.events[item / 2];
        struct edge arc = item % 2 ? (struct edge){event.v, event.u} : event;
        hand->edges[dealt] = arc;
        hand->buckets[dealt] = (uint16_t)((uint64_t)arc.u >> job.shift);
        dealt += is_edge(event);
    }
    return dealt;
}

static size_t deal_by_rank(const void *context, struct hand *hand)
{
    const struct building job = *(const struct building *)context;
    size_t dealt = 0;
    for (size_t i = hand->first, end = i + hand->count; i < end; i++) {
        struct edge coming = job.events[MIN(i + AHEAD, end - 1)];
        prefetch(&job.ranks[coming.u]);
        prefetch(&job.ranks[coming.v]);
        uint32_t u = job.ranks[job.events[i].u], v = job.ranks[job.events[i].v];
        hand->edges[dealt] = (struct edge){MAX(u, v), MIN(u, v)};
        hand->buckets[dealt] = (uint16_t)((uint64_t)MAX(u, v) >> job.shift);
        dealt += is_edge(job.events[i]);
    }
    return dealt;
}

static void sort_bucket(void *context, struct task nodes)
{
    const struct building *job = context;
    size_t first = job->arcs.starts[nodes.index], end = job->arcs.starts[nodes.index + 1];
    const struct edge *arcs = job->arcs.edges;
    size_t *starts = job->adjacency.starts;
    uint32_t *targets = job->adjacency.targets;
    for (size_t i = first; i < end; i++)
        starts[arcs[i].u]++;
    for (size_t node = nodes.first, total = first; node < nodes.end; node++)
        starts[node] = total += starts[node];
    for (size_t i = end; i-- > first;)
        targets[--starts[arcs[i].u]] = arcs[i].v;
}

static struct adjacency build(struct building job, uint32_t nodes, size_t items, dealer *deal)
{
    job.shift = bit_width(nodes >> bucket_bits_for(items));
    size_t range = (size_t)1 << job.shift;
    job.arcs = partition_edges(items, divide_up(nodes, range), deal, &job);
    size_t arcs = job.arcs.starts[job.arcs.buckets];
    job.adjacency.nodes = nodes;
    NEW(job.adjacency.starts, (size_t)nodes + 1);
    NEW(job.adjacency.targets, arcs + ADJACENCY_SLACK);
    job.adjacency.starts[nodes] = arcs;
    parallel_for(nodes, range, sort_bucket, &job);
    partition_free(&job.arcs);
    return job.adjacency;
}

struct adjacency adjacency_both_ways(const struct graph *graph)
{
    return build((struct building){.events = graph->events}, graph->nodes, 2 * graph->event_count,
                 deal_both_ways);
}

struct adjacency adjacency_by_rank(const struct graph *graph, const uint32_t *ranks)
{
    return build((struct building){.events = graph->events, .ranks = ranks}, graph->nodes,
                 graph->event_count, deal_by_rank);
}

void adjacency_free(struct adjacency *adjacency)
{
    release(adjacency->starts);
    release(adjacency->targets);
}
