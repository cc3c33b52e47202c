/* Varga's parameters for a wanted size, mean degree and clustering, found by pilot runs. */
#pragma once

#include "calibrate/pilot.h"

struct tuned {
    struct tuning tuning;
    bool meets_degree;     /* within 3% */
    bool meets_clustering; /* within 0.02 */
    bool out_of_nodes;     /* further choices would have to grow more than MAX_NODES */
};

/* Of the choices that meet both, the one with the largest giant component; else the nearest. */
struct tuned tune_pinu(struct profile wanted, struct random growth, struct random removal);
