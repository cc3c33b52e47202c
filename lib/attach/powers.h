/* The weight k^alpha of a degree k, and its derivatives by alpha, computed when first wanted. */
#pragma once

#include "base/compiler.h"

enum { MOMENTS = 4, CACHED_DEGREES = 1 << 12 };

/* Beyond these the running sums of weights lose their digits, and no network is known to lie. */
static const double LEAST_ALPHA = -3, MOST_ALPHA = 8;

/* All is 0 for degree 0, which has no weight. */
struct power {
    double rise[MOMENTS]; /* from k^alpha ln^j k to the same for k + 1 */
    double weight, log;
    double alpha;
    uint64_t next_degree; /* k + 1, so that an entry that was never used matches none */
};

struct power power_at(uint32_t degree, double alpha);

/* `cache` has CACHED_DEGREES entries, and starts zeroed. The result lasts until the next call. */
ALWAYS_INLINE const struct power *cached_power(struct power *cache, uint32_t degree, double alpha)
{
    struct power *power = &cache[degree % CACHED_DEGREES];
    if (UNLIKELY((power->next_degree != degree + (uint64_t)1) | (power->alpha != alpha)))
        *power = power_at(degree, alpha);
    return power;
}

/* Adds `amount` times k^alpha ln^j k to each of the sums. */
static inline void add_moments(double *sums, const struct power *power, double amount)
{
    amount *= power->weight;
    for (size_t j = 0; j < MOMENTS; j++) {
        sums[j] += amount;
        amount *= power->log;
    }
}
