/* Shortest paths between connected pairs. */
#pragma once

#include "base/random.h"
#include "measure/search.h"

enum { EXACT_PATH_NODES = 20000, SAMPLED_SOURCES = 512 };

struct paths {
    uint32_t sources;
    double mean_length, se;     /* se is 0 when exact, and nan from one source */
    double reachable_share;     /* of all pairs; always exact */
    struct distances distances; /* from the sources, so an exact run counts each pair twice */
};

/* Searches from `sources` random nodes that have an edge, or from all if there are no more. */
struct paths paths_of(const struct graph *graph, uint64_t sources, struct random random);
