/* The k-core is what is left when nodes of degree below k are removed until there is none. */
#pragma once

#include "graph/adjacency.h"

/*
 * For each node, the largest k whose core has it. The lists are those of a simple graph, with each
 * edge at both ends. O(nodes + edges).
 */
uint32_t *core_numbers(const struct adjacency *neighbours);

/*
 * Leaves only the events within the k-core of the undirected graph; they may repeat. Returns the
 * largest k whose core has any node.
 */
uint32_t keep_core(struct graph *graph, uint64_t k);
