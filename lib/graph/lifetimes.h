/* The sliding windows in which each pair is joined, found without building any of them. */
#pragma once

#include "graph/graph.h"

/* Window w holds the events [starts[w], ends[w]). Neither bound ever falls. */
struct windows {
    size_t count;
    size_t *starts, *ends;
};

/* The pair is in the windows [first, end), and in neither the one before nor the one after. */
struct lifetime {
    struct edge pair;
    uint32_t first, end;
};

struct lifetimes {
    struct lifetime *all;
    size_t count;
    uint32_t *nodes_in; /* each window */
};

/* The graph may have repeats. O(events + nodes + windows) time, and 32 bytes an event. */
struct lifetimes lifetimes_of(const struct graph *graph, const struct windows *windows);
void lifetimes_free(struct lifetimes *lifetimes);
