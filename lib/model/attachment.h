/* The graph that Models I and II have grown so far, and the pairs that an edge may still join. */
#pragma once

#include "model/plan.h"
#include "model/strangers.h"

struct attachment {
    struct ends ends;
    uint64_t uniform_edges; /* the first homophily edges, which join uniform pairs */
    uint32_t nodes, *degrees;
    struct pair_set pairs;
    struct strangers strangers;
    struct random redraws;
};

static inline void join(struct attachment *graph, struct edge edge, uint32_t *ends)
{
    ends[0] = edge.u;
    ends[1] = edge.v;
    pair_set_add(&graph->pairs, edge);
    strangers_note_degree(&graph->strangers, edge.u, ++graph->degrees[edge.u]);
    strangers_note_degree(&graph->strangers, edge.v, ++graph->degrees[edge.v]);
}

static inline bool is_free(const struct attachment *graph, struct edge pair)
{
    return is_edge(pair) && !pair_set_has(&graph->pairs, pair);
}

/* Nearly every plain draw would find one of its neighbours. */
static inline bool is_hub(const struct attachment *graph, uint32_t node)
{
    return graph->degrees[node] > graph->nodes / 2;
}

static inline bool joins_uniformly(const struct attachment *graph)
{
    return graph->ends.highest - graph->ends.middle < 2 * graph->uniform_edges;
}

/* Both ends of a homophily edge, from the graph as it is now. */
struct edge redraw_both(struct attachment *graph);

/* Redraws what it must of a homophily edge. False if no edge is possible now. */
bool settle_homophily(struct attachment *graph, struct edge *edge);

ALWAYS_INLINE bool add_homophily(struct attachment *graph, struct edge *edge)
{
    if (UNLIKELY(joins_uniformly(graph) || !is_free(graph, *edge)) &&
        !settle_homophily(graph, edge))
        return false;
    join(graph, *edge, graph->ends.nodes + graph->ends.highest);
    graph->ends.highest += 2;
    return true;
}

ALWAYS_INLINE void add_arrival(struct attachment *graph, struct edge event)
{
    graph->nodes = nodes_after(event, graph->nodes);
    if (is_edge(event))
        join(graph, event, graph->ends.nodes + (graph->ends.lowest -= 2));
}
