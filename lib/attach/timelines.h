/*
 * Each node's neighbours in order of time, built in the memory of the events themselves. That
 * takes 4 bytes an edge besides, where adjacency_both_ways() takes 24.
 */
#pragma once

#include "graph/adjacency.h"

/* The lists of the earlier half of the events, one after another. */
struct early_lists {
    uint32_t *degrees, *targets;
};

/* Only reads the events, so that other work on them can go on beside it. */
struct early_lists timelines_begin(const struct graph *graph);

/*
 * Frees `early`. The targets are put in `room`, which has two entries for each event and may be the
 * events. They have no slack after them.
 */
struct adjacency timelines_finish(const struct graph *graph, struct early_lists early,
                                  uint32_t *room);
