/* The power law p(x) ∝ x^-alpha on [xmin, xmax], over the integers or the reals. */
#pragma once

#include "base/compiler.h"

struct power_law {
    bool discrete;
    double xmin, xmax; /* xmax may be infinite; otherwise alpha may be 1 or less */
    double alpha;
    double mass; /* the sum or integral of (x / xmin)^-alpha */
};

/*
 * The sum of (k / x)^-alpha over the integers x < k <= xmax: Hurwitz's zeta, scaled so that steep
 * tails do not underflow as they do in gsl_sf_hzeta.
 */
double power_sum_beyond(double alpha, double x, double xmax);

/* Sets alpha by maximum likelihood from the mean of ln(x / xmin); nan if there is no maximum. */
void power_law_estimate(struct power_law *law, double mean_log);

/* The standard error of that estimate from `n` observations. */
double power_law_alpha_se(const struct power_law *law, double n);

struct survival {
    double from, beyond; /* P(X >= x) and P(X > x) */
};

/* `log_ratio` is ln(x / xmin), which callers have at hand. */
struct survival power_law_survival(const struct power_law *law, double x, double log_ratio);
double power_law_log_density(const struct power_law *law, double log_ratio);
