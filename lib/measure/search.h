/* Breadth-first search from many sources. */
#pragma once

#include "graph/adjacency.h"

struct origin {
    uint32_t node;
    uint32_t reachable; /* set by the caller: the size of its component, less itself */
    uint64_t distance_sum;
};

/* Starts zeroed. */
struct distances {
    uint64_t *pairs; /* indexed by length, up to the longest */
    uint32_t longest;
};

/* Sets each distance_sum, and counts the pairs at each length. `roots` name the components. */
void search_from(const struct adjacency *graph, const uint32_t *roots, struct origin *sources,
                 size_t count, struct distances *distances);
