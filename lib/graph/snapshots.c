#include "graph/snapshots.h"

#include <math.h>

struct snapshots snapshots_of(const struct graph *graph, unsigned per_doubling)
{
    return (struct snapshots){
        .whole = *graph, .per_doubling = per_doubling, .now.graph.events = graph->events};
}

static uint64_t next_size(struct snapshots *snapshots)
{
    uint64_t size = snapshots->per_doubling ? 0 : UINT64_MAX;
    while (size <= snapshots->now.at)
        size = (uint64_t)round(FIRST_SNAPSHOT *
                               exp2((double)snapshots->step++ / snapshots->per_doubling));
    return size;
}

struct graph graph_grown_to(struct graph prefix, uint64_t size)
{
    while (prefix.nodes < size)
        prefix.nodes = nodes_after(prefix.events[prefix.event_count++], prefix.nodes);
    return prefix;
}

bool snapshots_next(struct snapshots *snapshots)
{
    struct snapshot *now = &snapshots->now;
    size_t measured = now->graph.event_count;
    uint64_t size = next_size(snapshots);
    if (size > snapshots->whole.nodes && measured == snapshots->whole.event_count)
        return false;
    now->graph =
        size > snapshots->whole.nodes ? snapshots->whole : graph_grown_to(now->graph, size);
    now->at = MIN(size, snapshots->whole.nodes);
    now->added = now->graph;
    now->added.events += measured;
    now->added.event_count -= measured;
    return true;
}
