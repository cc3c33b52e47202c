/* Observations as (value, count) pairs, so that costs follow the number of distinct values. */
#pragma once

#include "base/compiler.h"

struct tally {
    double value;
    uint64_t count;
};

/* Starts zeroed. */
struct distribution {
    struct tally *tallies; /* positive values, rising once sorted */
    size_t size;
    uint64_t zeros;
};

/* In any order; a run of one value takes one place. */
void distribution_add(struct distribution *distribution, double value, uint64_t count);

/* Adds all of `more`. */
void distribution_join(struct distribution *distribution, const struct distribution *more);

/* Sorts the values and merges equal ones. */
void distribution_sort(struct distribution *distribution);

bool distribution_is_integral(const struct distribution *distribution);

/*
 * The step to which sorted values were rounded, as 0.01 for prices or 1 for most whole numbers.
 * 0 if they lie on no such grid.
 */
double distribution_grid(const struct distribution *sorted);

/* The number of observations that are not zero. */
double distribution_positives(const struct distribution *distribution);

/* Both count the zeros. */
double distribution_mean(const struct distribution *distribution);
double distribution_nonzero_share(const struct distribution *distribution);

/* What a fit needs to know of the tail that starts at each distinct value. */
struct tail_point {
    double value, log_value;
    double observed;   /* observations from here up */
    double log_excess; /* the sum of ln(x / value) over them */
};

/* Starts zeroed, and can be set again. An empty point follows the last. */
struct tails {
    struct tail_point *points;
    size_t size;
};

/* Leaves out the values above `xmax`. */
void tails_set(struct tails *tails, const struct distribution *sorted, double xmax);

/*
 * Tails can also be built from size 0, by adding rising values and then summing. Until then each
 * point's `observed` is its own count.
 */
void tails_add(struct tails *tails, double value, double log_value, double count);
void tails_sum(struct tails *tails);

/* The first point from `value` up. */
size_t tails_find(const struct tails *tails, double value);

static inline double count_at(const struct tail_point *point)
{
    return point[0].observed - point[1].observed;
}
