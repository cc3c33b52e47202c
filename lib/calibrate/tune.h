/* Varga's parameters for a wanted size, mean degree and clustering, found by pilot runs. */
#pragma once

#include "model/pinu.h"

#define DEGREE_TOLERANCE 0.03     /* relative */
#define CLUSTERING_TOLERANCE 0.02 /* absolute */

/* After the reduction. */
struct profile {
    uint64_t nodes;
    double mean_degree, c_deg2, giant_share;
};

struct tuning {
    struct pinu pinu;
    double eta;
    struct profile pilot;
};

/* Spends the events. */
struct profile profile_of(struct graph *simple);

/*
 * Of the choices that meet the clustering, the one with the largest giant component; failing that,
 * the nearest. A pilot of full size is the very graph that the tools make from these sequences.
 */
struct tuning tune_pinu(struct profile wanted, struct random growth, struct random removal);
