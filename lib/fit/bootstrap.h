/* The two bootstraps of Clauset, Shalizi and Newman, on all cores. Both give nan without a fit. */
#pragma once

#include "base/random.h"
#include "fit/tail_fit.h"

/* The share of synthetic samples, each fitted afresh, that lie as far from their law or farther. */
double power_law_p(const struct tails *tails, struct fit_rules rules, const struct tail_fit *fit,
                   size_t replicates, struct random random);

struct interval {
    double lo, hi;
};

struct fit_intervals {
    struct interval alpha, xmin;
};

/* The central 95% of the fits to samples redrawn from the data. */
struct fit_intervals fit_intervals(const struct tails *tails, struct fit_rules rules,
                                   size_t replicates, struct random random);
