/* Strong components: the largest sets of nodes that can all reach one another along the arcs. */
#pragma once

#include "measure/components.h"

/*
 * One tree for each strong component, for forest_components(). Each event is taken as an arc from
 * u to v, and may repeat. O(nodes + events) time, and no recursion.
 */
struct forest strong_forest(const struct graph *graph);
