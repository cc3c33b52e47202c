/* The edges that close a triangle: their ends had a common neighbour when they were made. */
#pragma once

#include "attach/timelines.h"

struct closing {
    uint64_t inner;  /* edges between two nodes that had edges */
    uint64_t closed; /* those of them that closed a triangle */
};

/* nan if there are no such edges. */
static inline double closing_share(struct closing closing)
{
    return (double)closing.closed / (double)closing.inner;
}

struct closing_job {
    const struct graph *graph;
    const size_t *ends;
    size_t count;
    struct closing *counts;
    struct early_lists early;
};

/*
 * Starts on `count` ranges of a simple graph's events, which end at `ends`, the last with the
 * graph. It takes one core and only reads the events, so other work on them can go on beside it.
 */
struct closing_job closing_begin(const struct graph *graph, const size_t *ends, size_t count);

/*
 * The counts for each range. O(edges^1.5) at worst, on all cores. If there is one range and the
 * events may be spent, the job takes 4 bytes an edge and 16 a node, and else 12 an edge.
 */
struct closing *closing_finish(struct closing_job job, enum event_use use);
