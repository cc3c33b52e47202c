#include "fit/variates.h"

#include "base/memory.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>

static unsigned long next_word(void *random)
{
    return (unsigned long)(random_bits(random) >> 32);
}

static double next_unit(void *random)
{
    return random_unit(random);
}

/* GSL's binomial is 32-bit, and too wide near its limit. The median trial halves a larger one. */
uint64_t draw_binomial(struct random *random, uint64_t trials, double probability)
{
    static const gsl_rng_type TYPE = {"ng", UINT32_MAX, 0,        sizeof *random,
                                      NULL, next_word,  next_unit};
    gsl_rng generator = {&TYPE, random};
    uint64_t successes = 0;
    while (trials > 1 << 24 && probability > 0 && probability < 1) {
        uint64_t half = trials / 2 + 1;
        double median = gsl_ran_beta(&generator, (double)half, (double)(trials + 1 - half));
        bool succeeds = median < probability;
        successes += succeeds ? half : 0;
        trials = succeeds ? trials - half : half - 1;
        probability = succeeds ? (probability - median) / (1 - median) : probability / median;
    }
    if (probability <= 0 || probability >= 1)
        return successes + (probability > 0 ? trials : 0);
    return successes + gsl_ran_binomial(&generator, probability, (unsigned)trials);
}

void draw_from_points(struct distribution *sample, uint64_t count, const struct tail_point *first,
                      const struct tail_point *end, struct random *random)
{
    for (const struct tail_point *point = first; point < end && count; point++) {
        uint64_t here =
            draw_binomial(random, count, count_at(point) / (point->observed - end->observed));
        distribution_add(sample, point->value, here);
        count -= here;
    }
}

/* The x in [from, to] beyond which a continuous law has the share e^log_share of its mass. */
static double quantile(double alpha, double from, double to, double log_share)
{
    double span = isinf(to) ? to : log(to / from);
    double log_ratio = isinf(to) ? log_share / (1 - alpha)
                       : alpha == 1
                           ? -expm1(log_share) * span
                           : log1p(-expm1(log_share) * expm1((1 - alpha) * span)) / (1 - alpha);
    return MIN(from * exp(log_ratio), MIN(to, 1e300));
}

/* Rounds a continuous draw, and rejects the excess of the area under a step over its height. */
static double draw_integer(double alpha, double from, double to, struct random *random)
{
    double margin = alpha > -1 && alpha < 0 ? 1.02 : 1; /* there the curve is concave */
    for (;;) {
        double x = floor(quantile(alpha, from - 0.5, to + 0.5, log(random_unit(random))) + 0.5);
        double up = log1p(0.5 / x), down = log1p(-0.5 / x), rise = 1 - alpha;
        double area = x * (rise == 0 ? up - down : (expm1(rise * up) - expm1(rise * down)) / rise);
        if (x >= from && x <= to && random_unit(random) * area * margin <= 1)
            return x;
    }
}

/* Value by value while values are likely to occur, and then observation by observation. */
static void draw_integers(struct distribution *sample, uint64_t count, const struct power_law *law,
                          struct random *random)
{
    double x = law->xmin;
    while (count && x < 0x1p52) {
        double probability = 1 / (1 + power_sum_beyond(law->alpha, x, law->xmax));
        if (probability * (double)count < 0.25)
            break;
        uint64_t here = draw_binomial(random, count, probability);
        distribution_add(sample, x++, here);
        count -= here;
    }
    double *rest = allocate(count, sizeof *rest);
    for (uint64_t i = 0; i < count; i++)
        rest[i] = draw_integer(law->alpha, x, law->xmax, random);
    gsl_sort(rest, 1, count);
    for (uint64_t i = 0; i < count; i++)
        distribution_add(sample, rest[i], 1);
    release(rest);
}

void draw_from_law(struct distribution *sample, uint64_t count, const struct power_law *law,
                   struct random *random)
{
    if (law->discrete) {
        draw_integers(sample, count, law, random);
        return;
    }
    /* Rényi's spacings give uniform draws already in order. */
    for (double log_share = 0; count; count--) {
        log_share += log(random_unit(random)) / (double)count;
        distribution_add(sample, quantile(law->alpha, law->xmin, law->xmax, log_share), 1);
    }
}
