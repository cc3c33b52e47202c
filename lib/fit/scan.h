/* The fit and its exact distance at every xmin. */
#pragma once

#include "fit/tail_fit.h"

/* For the first `count` points, in O(n log n) time on all cores. The caller releases them. */
struct tail_fit *scan_fits(const struct tails *tails, size_t count, struct fit_rules rules);
