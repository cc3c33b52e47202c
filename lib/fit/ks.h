/* The Kolmogorov-Smirnov distance between a tail and its law, on both sides of every step. */
#pragma once

#include "fit/distribution.h"
#include "fit/power_law.h"

/* A search over many tails only cares about distances within some range. */
struct ks_range {
    double floor;   /* a distance below this may come out as anything below it */
    double ceiling; /* and one above this as anything above */
    size_t widest;  /* the point at which the last tail was farthest: tried first, and updated */
};

/* For the tail from point `first`. */
double ks_distance(const struct tails *tails, size_t first, const struct power_law *law,
                   struct ks_range *range);

/* Whether all continuous fits from points `first` to `last` are surely above the ceiling. */
bool ks_all_exceed(const struct tails *tails, size_t first, size_t last, double xmax,
                   const struct ks_range *range);
