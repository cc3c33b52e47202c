/* Pilot runs of Varga's model: what a choice of parameters gives after the reduction. */
#pragma once

#include "model/pinu.h"

/* After the reduction. */
struct profile {
    uint64_t nodes;
    double mean_degree, c_deg2, giant_share;
};

/* Spends the events. */
struct profile profile_of(struct graph *simple);

struct tuning {
    struct pinu pinu;
    double eta;
    struct profile pilot;
};

/* The size to grow, with m links a node, so that `survivors` have this mean degree on average. */
double nodes_to_grow(uint64_t m, uint64_t survivors, double mean_degree);

/* Sets the size, as near to `grown` as the model allows, and the η that leaves `survivors`. */
void tuning_set_size(struct tuning *tuning, double grown, uint64_t survivors);

struct pilot_size {
    double edges;           /* before the reduction */
    uint64_t crowded_above; /* with more links a node, it has many triangles by chance */
};

extern const struct pilot_size SMALL_PILOT, LARGE_PILOT;

/* Slightly too many, since the nodes of the first clique have fewer links. */
static inline double edges_to_grow(struct pinu pinu)
{
    return (double)pinu_links(pinu) * (double)pinu.nodes;
}

/*
 * Sets the tuning's profile, and returns the edges that were grown. A pilot of full size is the
 * very graph that the tools make from these sequences; a smaller one is extrapolated.
 */
double run_pilot(struct tuning *tuning, struct pilot_size size, struct random growth,
                 struct random removal);
