/* Connected components, by union-find. Edges may repeat, and need not be kept. */
#pragma once

#include "graph/graph.h"

/* Starts zeroed. Each tree's root is its lowest node, whatever the order of the joins. */
struct forest {
    _Atomic uint32_t *parents;
    uint32_t nodes;
};

/* Nodes that were never joined can be taken away again. */
void forest_resize(struct forest *forest, uint32_t nodes);

/* Works on all cores, and may be called from several threads at once. */
void forest_join(const struct forest *forest, const struct graph *some);

/* Both: adds the nodes and edges of `added`. */
void forest_add(struct forest *forest, const struct graph *added);

struct components {
    uint32_t *sizes; /* at each root; 0 elsewhere */
    uint32_t nodes, count, isolated;
    uint32_t giant, giant_root; /* of equals, the one whose first node came first */
    double mean_small;          /* the mean size of the others */
};

/* O(nodes). Afterwards each node's parent is its root. */
struct components forest_components(struct forest *forest);

/* Leaves only the events of the giant component. */
void keep_giant(struct graph *graph);
