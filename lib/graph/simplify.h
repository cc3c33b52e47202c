/* Makes a graph simple. */
#pragma once

#include "graph/graph.h"

/*
 * Drops every mention of a pair after its first, and every announcement of a known node, keeping
 * the order of the rest. Returns the number of repeated pairs. O(events) time, 3 bytes an event.
 */
size_t graph_simplify(struct graph *graph);

/* For a graph that is numbered in any order, and announces no node twice. */
void graph_drop_repeats(struct graph *graph);
