#include "model/homophily.h"

#include "base/memory.h"

/* Plain redraws of a second end, before it is picked among the strangers of the first. */
enum { LATE_REDRAWS = 2 };

struct homophily_graph homophily_graph_for(uint64_t nodes, uint64_t arrival_edges,
                                           uint64_t homophily_edges, struct random redraws)
{
    uint64_t edges = arrival_edges + homophily_edges, middle = 2 * arrival_edges;
    return (struct homophily_graph){
        .ends = {allocate(2 * edges + 1, sizeof(uint32_t)), middle, middle, middle},
        .degrees = allocate(nodes + 1, sizeof(uint32_t)),
        .pairs = pair_set_for((uint32_t)nodes, edges),
        .redraws = redraws};
}

double homophily_graph_bytes(double nodes, double edges)
{
    return 8 * edges + 16 * nodes + pair_set_bytes(nodes, edges);
}

void homophily_graph_free(struct homophily_graph *graph)
{
    release(graph->ends.nodes);
    release(graph->degrees);
    pair_set_free(&graph->pairs);
    strangers_free(&graph->strangers);
}

/* It has joined every other node that has an edge. */
static inline bool is_saturated(const struct homophily_graph *graph, uint32_t node)
{
    return graph->degrees[node] + 1 == strangers_joinable(&graph->strangers);
}

static uint32_t redraw_end(struct homophily_graph *graph, uint64_t lowest)
{
    return graph->ends.nodes[lowest + random_below(&graph->redraws, graph->ends.highest - lowest)];
}

struct edge redraw_both(struct homophily_graph *graph)
{
    uint32_t first = redraw_end(graph, graph->ends.middle);
    return (struct edge){first, redraw_end(graph, graph->ends.lowest)};
}

static bool all_pairs_joined(const struct homophily_graph *graph, uint64_t nodes)
{
    return graph->ends.highest - graph->ends.lowest == nodes * (nodes - 1);
}

static bool all_homophily_saturated(const struct homophily_graph *graph)
{
    uint64_t end = graph->ends.middle;
    while (end < graph->ends.highest && is_saturated(graph, graph->ends.nodes[end]))
        end++;
    return end == graph->ends.highest;
}

bool settle_homophily(struct homophily_graph *graph, struct edge *edge)
{
    if (joins_uniformly(graph)) {
        if (all_pairs_joined(graph, graph->nodes))
            return false;
        do {
            edge->u = (uint32_t)random_below(&graph->redraws, graph->nodes);
            edge->v = (uint32_t)random_below(&graph->redraws, graph->nodes);
        } while (!is_free(graph, *edge));
        return true;
    }
    for (uint64_t tries = 0; UNLIKELY(is_saturated(graph, edge->u)); tries++) {
        if (all_pairs_joined(graph, strangers_joinable(&graph->strangers)) ||
            (tries == graph->ends.highest - graph->ends.middle && all_homophily_saturated(graph)))
            return false;
        *edge = redraw_both(graph);
    }
    for (unsigned tries = 0; !is_free(graph, *edge); tries++) {
        if (tries == LATE_REDRAWS || is_hub(graph, edge->u)) {
            edge->v = strangers_pick(&graph->strangers, edge->u, graph->degrees, &graph->pairs,
                                     &graph->redraws);
            break;
        }
        edge->v = redraw_end(graph, graph->ends.lowest);
    }
    return true;
}
