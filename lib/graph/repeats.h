/* Finds the pairs that a list of edges has more than once, in either direction. */
#pragma once

#include "graph/graph.h"

enum mentions { LATER_MENTIONS, ALL_MENTIONS };

struct repeats {
    bool *marked;         /* for each edge */
    size_t pairs;         /* mentions after the first, of two different nodes */
    size_t announcements; /* all of them, repeated or not */
};

/* The edges are moved, and put back. O(count) time, and 3 bytes each. */
struct repeats find_repeats(struct edge *edges, size_t count, enum mentions marking);
