/* Clustering coefficients of a simple graph. */
#pragma once

#include "graph/graph.h"
#include "measure/histogram.h"

struct clustering {
    uint32_t *degrees;
    uint64_t *triangles_at;  /* each node */
    uint64_t *triangles_for; /* each degree: the sum over the nodes that have it */
    struct histogram histogram;
    uint64_t triangles;
    double transitivity;
    double c_deg2; /* the mean over nodes of degree 2 and more */
    double c_all;  /* the mean with the other nodes as 0 */
};

struct clustering clustering_of(const struct graph *graph, enum event_use use);
void clustering_free(struct clustering *clustering);

/* Sets the totals and means from the histogram and triangles_for. */
void clustering_sum_up(struct clustering *clustering);

static inline double neighbour_pairs(uint32_t degree)
{
    return degree * (degree - 1.0) / 2;
}

/* nan below degree 2. */
static inline double local_clustering(uint64_t triangles, uint32_t degree)
{
    return (double)triangles / neighbour_pairs(degree);
}
