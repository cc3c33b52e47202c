/* The k-core is what is left when nodes of degree below k are removed until there is none. */
#pragma once

#include "graph/adjacency.h"

/*
 * For each node, the largest k whose core has it. The lists are those of a simple graph, with each
 * edge at both ends. O(nodes + edges).
 */
uint32_t *core_numbers(const struct adjacency *neighbours);
