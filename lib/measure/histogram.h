/* How often each value occurs among degrees or component sizes. */
#pragma once

#include "base/compiler.h"

struct histogram {
    uint32_t *counts; /* indexed by value, up to the largest */
    uint32_t largest, total;
    uint64_t sum;
};

struct histogram histogram_of(const uint32_t *values, uint32_t count);

static inline double histogram_mean(const struct histogram *histogram)
{
    return (double)histogram->sum / histogram->total;
}

/* The paper's NZ. */
static inline double histogram_nonzero_share(const struct histogram *histogram)
{
    return (double)(histogram->total - histogram->counts[0]) / histogram->total;
}

/* The whole numbers in [base^k, base^(k+1)), for some k; 0 has a bin to itself. */
struct log_bin {
    uint64_t lo, hi, count;
};

struct log_bin log_bin_from(const struct histogram *histogram, uint64_t lo, double base);
