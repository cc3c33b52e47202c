/* In a two-sided graph, as of users and films, a node competes only with those of its own side. */
#pragma once

#include "graph/graph.h"

/* Which ends of the edges are counted. */
enum side { BOTH_SIDES, FIRST_SIDE, SECOND_SIDE };

/*
 * Whether no node is the first end of one edge and the second of another. A star or a set of
 * separate pairs does not count. It stops at the first node that is both, so it is mostly instant.
 */
bool has_two_sides(const struct graph *graph);
