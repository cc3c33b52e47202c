/* Degrees of a simple graph. Each function takes O(events + nodes) time. */
#pragma once

#include "graph/graph.h"
#include "measure/histogram.h"

/* Each event is an arc from u to v. The total is the sum of the two, and the plain degree. */
enum degree_kind { TOTAL_DEGREE, IN_DEGREE, OUT_DEGREE };

/* Adds the edges of `added` to `degrees`, which has room for its nodes. */
void degrees_add_kind(uint32_t *degrees, const struct graph *added, enum degree_kind kind);

uint32_t *degrees_of(const struct graph *graph);

/* Newman's correlation between the degrees at the ends of an edge; nan if they do not vary. */
double assortativity(const struct graph *graph, const uint32_t *degrees,
                     const struct histogram *histogram);

/* The share of the arcs whose reverse is there too: each such couple is one undirected edge. */
static inline double reciprocity(uint64_t arcs, uint64_t edges)
{
    return 2 * (double)(arcs - edges) / (double)arcs;
}
