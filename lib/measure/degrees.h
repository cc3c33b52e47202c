/* Degrees of a simple graph. Each function takes O(events + nodes) time. */
#pragma once

#include "graph/graph.h"
#include "measure/histogram.h"

/* Adds the edges of `added` to `degrees`, which has room for its nodes. */
void degrees_add(uint32_t *degrees, const struct graph *added);

uint32_t *degrees_of(const struct graph *graph);

/* Newman's correlation between the degrees at the ends of an edge; nan if they do not vary. */
double assortativity(const struct graph *graph, const uint32_t *degrees,
                     const struct histogram *histogram);
