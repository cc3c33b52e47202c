/* Random samples drawn as histograms, at a cost that follows the number of distinct values. */
#pragma once

#include "base/random.h"
#include "fit/distribution.h"
#include "fit/power_law.h"

/* The sum of `shape` exponential draws of mean 1. */
double draw_gamma(struct random *random, double shape);

/* Good for any number of trials below 2^53. */
uint64_t draw_binomial(struct random *random, uint64_t trials, double probability);

/* Each adds `count` observations to `sample`, in rising order, as tails_add() does. */
void draw_from_points(struct tails *sample, uint64_t count, const struct tail_point *first,
                      const struct tail_point *end, struct random *random);
void draw_from_law(struct tails *sample, uint64_t count, const struct power_law *law,
                   struct random *random);
