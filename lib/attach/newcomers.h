/* Which ends of a graph's edges had no edge before, as its events go by. */
#pragma once

#include "graph/graph.h"
#include "graph/node_set.h"

/* Starts zeroed. Nodes are numbered by first mention, so only the announced ones need a set. */
struct newcomers {
    uint32_t nodes;
    struct node_set alone;
};

static inline void newcomers_free(struct newcomers *seen)
{
    release(seen->alone.words);
}

/* The first end of the next event that gets its first edge by it, or NO_NODE. */
ALWAYS_INLINE uint32_t next_newcomer(struct newcomers *seen, const struct graph *graph,
                                     struct edge event)
{
    bool new_u = event.u >= seen->nodes, new_v = event.v >= seen->nodes;
    seen->nodes = nodes_after(event, seen->nodes);
    if (UNLIKELY(!is_edge(event))) {
        if (!seen->alone.words)
            node_set_reserve(&seen->alone, graph->nodes);
        if (new_u)
            node_set_add(seen->alone, event.u);
        return NO_NODE;
    }
    if (seen->alone.words) {
        new_u |= node_set_take(seen->alone, event.u);
        new_v |= node_set_take(seen->alone, event.v);
    }
    return new_u ? event.u : new_v ? event.v : NO_NODE;
}
