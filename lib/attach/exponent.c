/*
 * The derivatives of the log likelihood are the cumulants of ln k among the rivals of each choice.
 * An edge changes two weights, so running sums give them all in one pass, for Halley's method.
 */
#include "attach/exponent.h"

#include "attach/powers.h"

#include <math.h>

enum { MOST_PASSES = 60, FEWEST_CHOICES = 10 };

/* After a step this short, the error in alpha is about its cube. */
static const double LAST_STEP = 5e-4;

struct exponent_pass {
    struct power *cache;
    double alpha;
    double sums[MOMENTS]; /* of k^alpha ln^j k over the nodes */
    double choices, chosen_logs, expected_logs, information, skew;
};

ALWAYS_INLINE void choose(void *context, uint32_t node, uint32_t degree)
{
    struct exponent_pass *pass = context;
    pass->chosen_logs += cached_power(pass->cache, degree, pass->alpha)->log;
}

ALWAYS_INLINE void weigh(void *context, double choices)
{
    struct exponent_pass *pass = context;
    double unit = 1 / pass->sums[0], mean = pass->sums[1] * unit;
    double variance = pass->sums[2] * unit - mean * mean;
    pass->choices += choices;
    pass->expected_logs += choices * mean;
    pass->information += choices * variance;
    pass->skew += choices * (pass->sums[3] * unit - mean * (3 * variance + mean * mean));
}

ALWAYS_INLINE void raise_weight(void *context, uint32_t node, uint32_t degree)
{
    struct exponent_pass *pass = context;
    const struct power *power = cached_power(pass->cache, degree, pass->alpha);
    for (size_t j = 0; j < MOMENTS; j++)
        pass->sums[j] += power->rise[j];
}

WIDE_VECTORS static struct exponent_pass pass_at(struct replay *replay, double alpha)
{
    struct exponent_pass pass = {replay->powers, alpha};
    for (size_t i = 0; i < replay->present_count; i++)
        add_moments(pass.sums, cached_power(pass.cache, replay->present[i], alpha),
                    (double)replay->counts[replay->present[i]]);
    replay_pass(replay, (struct replay_visitor){choose, weigh, raise_weight}, &pass);
    return pass;
}

struct exponent exponent_of(struct replay *replay)
{
    double alpha = 1, below = LEAST_ALPHA, above = MOST_ALPHA;
    struct exponent_pass pass = {0};
    for (unsigned passes = 0; passes < MOST_PASSES && above - below > LAST_STEP; passes++) {
        pass = pass_at(replay, alpha);
        /* If all rivals are alike, they are so at any alpha, and only rounding is left. */
        if (!passes && (pass.choices < FEWEST_CHOICES || !(pass.information > 1e-9 * pass.choices)))
            break;
        double step = (pass.chosen_logs - pass.expected_logs) / pass.information;
        /* Halley's correction to Newton's step. */
        step /= fmax(0.5, 1 + step * pass.skew / (2 * pass.information));
        if (fabs(step) < LAST_STEP) {
            double error = 1 / sqrt(pass.information + step * pass.skew);
            if (error <= LARGEST_ALPHA_ERROR)
                return (struct exponent){(uint64_t)pass.choices, alpha + step, error};
            break;
        }
        if (pass.chosen_logs > pass.expected_logs)
            below = alpha;
        else
            above = alpha;
        /* A step that leaves the bracket gives way to bisection. */
        alpha = alpha + step > below && alpha + step < above ? alpha + step : (below + above) / 2;
    }
    return (struct exponent){(uint64_t)pass.choices, NAN, NAN};
}
