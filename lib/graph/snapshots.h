/* Where a growing graph reaches sizes that are spaced evenly on a log scale. */
#pragma once

#include "graph/graph.h"

enum { FIRST_SNAPSHOT = 32 };

struct snapshots {
    size_t count;
    uint64_t *sizes; /* nominal; for the end, the number of nodes */
    size_t *ends;    /* the events up to the first that reaches each size */
};

/* The last is the whole graph, and with `per_doubling` 0 it is the only one. */
struct snapshots snapshots_of(const struct graph *graph, unsigned per_doubling);

/* The prefix up to the first event that reaches `size` nodes. There must be one. */
struct graph graph_grown_to(const struct graph *graph, uint64_t size);
