/* Edges that share a time, and whether their order can be trusted. */
#pragma once

#include "graph/graph.h"

/* Never so in a graph without times. */
static inline bool same_time(const struct times *times, size_t one, size_t other)
{
    return times->whole && times->whole[one] == times->whole[other] &&
           (!times->fractions || times->fractions[one] == times->fractions[other]);
}

/*
 * Whether much of a simple graph comes in large times whose edges are listed node by node, as in a
 * file sorted by year and id. Each node would then seem to make its edges in a row. O(events).
 */
bool ties_are_sorted(const struct graph *graph);
