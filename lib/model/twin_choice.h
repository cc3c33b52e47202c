/* How a twin chooses the ends of its edges. No choice takes more than a bounded number of draws. */
#pragma once

#include "attach/rules.h"
#include "model/twin.h"
#include "model/twin_islands.h"

struct chooser {
    struct growing graph;
    struct islands islands;
    struct random random;
    uint8_t *sides; /* of each node; NULL unless the twin is bipartite */
    uint64_t on_side[2];

    /* The schedule keeps these up to date. */
    double habits[HABITS];
    double mean_degree;
    double outside;  /* the nodes that should be on islands */
    uint32_t cohort; /* how far apart in order of arrival two nodes may be, and still be local */
    uint32_t eager;  /* the last newcomer that was */
};

/* The pairs that are not joined, and could be. */
static inline uint64_t free_pairs(const struct chooser *chooser)
{
    uint64_t nodes = chooser->graph.nodes;
    return (chooser->sides ? chooser->on_side[0] * chooser->on_side[1] : nodes * (nodes - 1) / 2) -
           chooser->graph.edges;
}

/* The old end of an I event. There must be a node. */
uint32_t choose_host(struct chooser *chooser);

/* The source and target of an H event. There must be a free pair. */
struct edge choose_pair(struct chooser *chooser);
