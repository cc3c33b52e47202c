/* Makes a graph simple. */
#pragma once

#include "graph/graph.h"

/*
 * Drops every mention of a pair after its first, and every announcement of a known node, keeping
 * the order of the rest. Returns the number of repeated pairs. O(events) time, 8 bytes an event.
 */
size_t graph_simplify(struct graph *graph);
