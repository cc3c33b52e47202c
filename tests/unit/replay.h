/*
 * A model's stream is replayed, the exact probabilities of every pick are worked out from the graph
 * so far, and their sums are compared with the picks that were made.
 */
#pragma once

#include "check.h"

enum { NODES = 64 };

struct replay {
    bool joined[NODES][NODES];
    double degree[NODES], homophily_degree[NODES];
    uint32_t nodes;
};

/* Picks are sorted by the node's age, and again by its degree. */
struct picks {
    double observed[2][NODES], expected[2][NODES];
};

static inline void note_pick(struct picks *picks, const struct replay *graph, const double *weights,
                             uint32_t picked)
{
    double total = 0;
    CHECK(weights[picked] > 0);
    for (uint32_t node = 0; node < graph->nodes; node++)
        total += weights[node];
    for (uint32_t node = 0; node < graph->nodes; node++) {
        picks->expected[0][node] += weights[node] / total;
        picks->expected[1][(int)graph->degree[node]] += weights[node] / total;
    }
    picks->observed[0][picked]++;
    picks->observed[1][(int)graph->degree[picked]]++;
}

static inline bool as_expected(const struct picks *picks)
{
    return fits_expectation(picks->observed[0], picks->expected[0], NODES) &&
           fits_expectation(picks->observed[1], picks->expected[1], NODES);
}

static inline void add_event(struct replay *graph, struct edge e)
{
    graph->nodes = nodes_after(e, graph->nodes);
    graph->joined[e.u][e.v] = graph->joined[e.v][e.u] = is_edge(e);
    graph->degree[e.u] += is_edge(e);
    graph->degree[e.v] += is_edge(e);
}
