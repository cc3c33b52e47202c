/* What breadth-first searches find. */
#pragma once

#include "base/memory.h"

/* A source, and what has been found from it. Starts zeroed, but for the node. */
struct origin {
    uint32_t node;
    uint32_t reached; /* other nodes */
    uint64_t distance_sum;
    uint32_t searched; /* the length up to which its paths are counted, or SEARCH_DONE */
};

#define SEARCH_DONE UINT32_MAX

/* How many pairs are at each distance. Starts zeroed. */
struct distances {
    uint64_t *pairs; /* indexed by length, up to the longest */
    uint32_t longest;
};

static inline void distances_add(struct distances *distances, uint32_t length, uint64_t pairs)
{
    if (!pairs)
        return;
    if (length > distances->longest)
        RESERVE(distances->pairs, (size_t)(distances->longest = length) + 1);
    distances->pairs[length] += pairs;
}
