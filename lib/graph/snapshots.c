#include "graph/snapshots.h"

#include "base/memory.h"

#include <math.h>

/* Extends `prefix`, and skips whole tasks of events by the nodes that there are before each. */
static void grow_to(struct graph *prefix, const uint32_t *nodes_before, uint64_t size)
{
    for (size_t task = prefix->event_count / GRAIN + 1;
         prefix->nodes < size && nodes_before[task] < size; task++) {
        prefix->event_count = task * GRAIN;
        prefix->nodes = nodes_before[task];
    }
    while (prefix->nodes < size)
        prefix->nodes = nodes_after(prefix->events[prefix->event_count++], prefix->nodes);
}

struct graph graph_grown_to(const struct graph *graph, uint64_t size)
{
    uint32_t *nodes_before = graph_nodes_before(graph, 0);
    struct graph prefix = graph_part(graph, 0, 0);
    prefix.nodes = 0;
    grow_to(&prefix, nodes_before, size);
    release(nodes_before);
    return prefix;
}

static void add_snapshot(struct snapshots *snapshots, uint64_t size, size_t end)
{
    RESERVE(snapshots->sizes, snapshots->count + 1)[snapshots->count] = size;
    APPEND(snapshots->ends, snapshots->count, end);
}

struct snapshots snapshots_of(const struct graph *graph, unsigned per_doubling)
{
    struct snapshots snapshots = {0};
    struct graph prefix = {graph->events};
    uint32_t *nodes_before = per_doubling ? graph_nodes_before(graph, 0) : NULL;
    for (uint64_t step = 0, size = 0; per_doubling; step++) {
        uint64_t before = size;
        size = (uint64_t)round(FIRST_SNAPSHOT * exp2((double)step / per_doubling));
        if (size > graph->nodes)
            break;
        grow_to(&prefix, nodes_before, size);
        if (size > before)
            add_snapshot(&snapshots, size, prefix.event_count);
    }
    if (prefix.event_count < graph->event_count)
        add_snapshot(&snapshots, graph->nodes, graph->event_count);
    release(nodes_before);
    return snapshots;
}
