/* Finds the pairs that a graph has more than once: in either direction, unless it is directed. */
#pragma once

#include "graph/graph.h"

enum mentions { LATER_MENTIONS, ALL_MENTIONS };

struct repeats {
    bool *marked;         /* for each edge */
    size_t pairs;         /* mentions after the first, of two different nodes */
    size_t announcements; /* all of them, repeated or not */
};

/* The edges are moved, and put back. O(events) time, and 3 bytes each. */
struct repeats find_repeats(const struct graph *graph, enum mentions marking);
