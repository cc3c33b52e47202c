/*
 * Estimators of the extreme value index ξ from the largest values of a sample. Each has a partner
 * with another bias, so that the gap between the two shows how large its error is.
 */
#pragma once

#include "fit/rungs.h"

/* The means of (ln x_i - ln x_{k+1})^j over the k largest, for j from 1 to 3. Hill's ξ is m1. */
struct excess_moments {
    double m1, m2, m3;
};

/* For every rung but the first, as x_{k+1}. */
void excess_moments_of(struct rungs sample, struct excess_moments *moments);

struct estimate {
    double xi, gap;
};

struct estimate hill_estimate(struct excess_moments m);

/* Dekkers, Einmahl and de Haan. */
struct estimate moments_estimate(struct excess_moments m);

/* The weights of the kernel estimator at each rung, which depend on the ranks alone. */
double *kernel_weights_for(struct rungs sample);

/* Groeneboom, Lopuhaä and de Wolf, for each of the rising bandwidths, which are in ranks. */
void kernel_estimates(struct rungs sample, const double *weights, const double *bandwidths,
                      size_t count, struct estimate *estimates);
