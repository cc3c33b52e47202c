/* The order of a graph's events: by their times, or one that means nothing. */
#pragma once

#include "graph/graph.h"

/* Whether the times, as they were read, never fall. */
bool is_in_time_order(const struct graph *graph);

/* Stable. Afterwards the nodes are no longer numbered in order of first mention. */
void sort_by_time(struct graph *graph);

/*
 * Whether the edges are listed node by node, as a program dumps a finished graph: there are at
 * least 1,000, they are grouped by one end, and over a fifth of the groups open with an old node.
 * A growing graph that is grouped so has a group for each newcomer.
 */
bool is_listed_node_by_node(const struct graph *graph);
