/* Fits a power law to the tail of a distribution (Clauset, Shalizi and Newman 2009). */
#pragma once

#include "fit/distribution.h"
#include "fit/power_law.h"

struct fit_rules {
    bool discrete;
    double xmin; /* 0 to choose the one with the least KS distance */
    double xmax; /* INFINITY for none */
};

/* Without a fit, as when all values are equal, every number in it is nan. */
struct tail_fit {
    struct power_law law;
    size_t first; /* point of the tail */
    double ntail, ks;
};

/* Whether the point may be tried as xmin. */
bool is_candidate(const struct tails *tails, size_t point, struct fit_rules rules);

/* The fit with xmin at this point, whatever the rules say of xmin, but with no distance yet. */
struct tail_fit estimate_from(const struct tails *tails, size_t point, struct fit_rules rules);

/* Of equally good fits, the one with the lowest xmin. */
struct tail_fit fit_best(const struct tails *tails, struct fit_rules rules);

/* Whether the best fit's distance is below `ks`. Far quicker than finding it. */
bool fits_closer_than(const struct tails *tails, struct fit_rules rules, double ks);

/* Pálovics and Benczúr's estimates besides the best one (section 3.3). */
struct other_alphas {
    double all, lo, hi;
};

struct other_alphas other_alphas(const struct tails *tails, struct fit_rules rules,
                                 const struct tail_fit *best);

/* Their equations 2 and 3, which hold only for alpha above 2. */
double implied_degree(double alpha, double nz);
double delta_from_degree(double alpha, double mean_degree, double nz);
