/*
 * The graph that Models I and II have grown so far, and the pairs that an edge may still join.
 * Where all edges count as homophily edges, these are the internal edges of preferential
 * attachment.
 */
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

/* An empty graph with room for so many nodes and edges, and about the memory that it takes. */
struct attachment attachment_for(uint64_t nodes, uint64_t arrival_edges, uint64_t homophily_edges,
                                 struct random redraws);
double attachment_bytes(double nodes, double edges);
void attachment_free(struct attachment *graph);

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

/* An edge that was chosen by another rule, but whose ends count as those of a homophily edge. */
ALWAYS_INLINE void add_chosen_edge(struct attachment *graph, struct edge edge)
{
    graph->nodes = nodes_after(edge, graph->nodes);
    join(graph, edge, graph->ends.nodes + graph->ends.highest);
    graph->ends.highest += 2;
}

ALWAYS_INLINE void add_arrival(struct attachment *graph, struct edge event)
{
    graph->nodes = nodes_after(event, graph->nodes);
    if (is_edge(event))
        join(graph, event, graph->ends.nodes + (graph->ends.lowest -= 2));
}
