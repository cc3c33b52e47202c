/* Exact triangle counts. */
#pragma once

#include "graph/graph.h"
#include "measure/histogram.h"

/* The triangles at each node of a simple graph. O(edges^1.5) at worst, on all cores. */
uint64_t *triangles_per_node(const struct graph *graph, const uint32_t *degrees,
                             const struct histogram *histogram, enum event_use use);
