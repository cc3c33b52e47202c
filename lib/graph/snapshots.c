#include "graph/snapshots.h"

#include "base/memory.h"

#include <math.h>

struct snapshots snapshots_of(const struct graph *graph, unsigned per_doubling)
{
    return (struct snapshots){.whole = *graph,
                              .per_doubling = per_doubling,
                              .nodes_before = per_doubling ? graph_nodes_before(graph, 0) : NULL};
}

static uint64_t next_size(struct snapshots *snapshots)
{
    uint64_t size = snapshots->per_doubling ? 0 : UINT64_MAX;
    while (size <= snapshots->now.at)
        size = (uint64_t)round(FIRST_SNAPSHOT *
                               exp2((double)snapshots->step++ / snapshots->per_doubling));
    return size;
}

static struct graph grown_to(struct edge *events, const uint32_t *nodes_before, uint64_t size)
{
    size_t task = 0;
    while (nodes_before[task + 1] < size)
        task++;
    struct graph prefix = {events, task * GRAIN, nodes_before[task]};
    while (prefix.nodes < size)
        prefix.nodes = nodes_after(events[prefix.event_count++], prefix.nodes);
    return prefix;
}

struct graph graph_grown_to(const struct graph *graph, uint64_t size)
{
    uint32_t *nodes_before = graph_nodes_before(graph, 0);
    struct graph grown = grown_to(graph->events, nodes_before, size);
    struct graph prefix = graph_part(graph, 0, grown.event_count);
    prefix.nodes = grown.nodes;
    release(nodes_before);
    return prefix;
}

bool snapshots_next(struct snapshots *snapshots)
{
    struct snapshot *now = &snapshots->now;
    const struct graph *whole = &snapshots->whole;
    size_t measured = now->graph.event_count;
    uint64_t size = next_size(snapshots);
    if (size > whole->nodes && measured == whole->event_count) {
        release(snapshots->nodes_before);
        return false;
    }
    now->graph =
        size > whole->nodes ? *whole : grown_to(whole->events, snapshots->nodes_before, size);
    now->at = MIN(size, whole->nodes);
    now->last = now->at == whole->nodes && now->graph.event_count == whole->event_count;
    now->added = now->graph;
    now->added.events += measured;
    now->added.event_count -= measured;
    return true;
}
