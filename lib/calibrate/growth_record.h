/* The mean degree of a network as it grew. */
#pragma once

#include "fit/growth_law.h"
#include "graph/graph.h"

/* Starts zeroed. */
struct growth_record {
    struct growth_point *points;
    double *arrived_alone; /* Z at each point */
    size_t count;
};

void growth_record_add(struct growth_record *record, struct growth_point point,
                       double arrived_alone);
void growth_record_free(struct growth_record *record);

/* At the snapshots of a simple graph. */
struct growth_record growth_record_of(const struct graph *graph, unsigned per_doubling);
