#include "fit/tail_fit.h"

#include "fit/ks.h"

#include <math.h>

static const double KS_TOLERANCE = 0.05; /* equation 5 */

static const struct tail_fit NO_FIT = {{.xmin = NAN, .alpha = NAN}, 0, NAN, NAN};

/* Between two bounds that nearly meet, any law fits a few integers perfectly. */
bool is_candidate(const struct tails *tails, size_t point, struct fit_rules rules)
{
    return point + 1 < tails->size && (point == 0 || 4 * tails->points[point].value <= rules.xmax);
}

static struct tail_fit estimate(const struct tails *tails, size_t first, double xmin,
                                struct fit_rules rules)
{
    const struct tail_point *point = &tails->points[first];
    struct tail_fit fit = {{.discrete = rules.discrete, .xmin = xmin, .xmax = rules.xmax},
                           first,
                           point->observed,
                           NAN};
    if (first == tails->size)
        return NO_FIT;
    power_law_estimate(&fit.law, point->log_excess / point->observed +
                                     (point->value == xmin ? 0 : log(point->value / xmin)));
    return isnan(fit.law.alpha) ? NO_FIT : fit;
}

static struct tail_fit estimate_from(const struct tails *tails, size_t point,
                                     struct fit_rules rules)
{
    return estimate(tails, point, tails->points[point].value, rules);
}

static struct tail_fit measured(const struct tails *tails, struct tail_fit fit,
                                struct ks_range *range)
{
    if (!isnan(fit.law.alpha))
        fit.ks = ks_distance(tails, fit.first, &fit.law, range);
    return fit;
}

struct tail_fit fit_from(const struct tails *tails, size_t point, struct fit_rules rules)
{
    return measured(tails, estimate_from(tails, point, rules), &(struct ks_range){0, INFINITY, 0});
}

/* Visits the candidates from coarse to fine, so that a good bound is known early. */
struct visit {
    size_t point, stride;
};

static bool next_candidate(const struct tails *tails, struct fit_rules rules, struct visit *visit)
{
    enum { REFINEMENT = 16 };
    if (!visit->stride) {
        for (visit->stride = 1; visit->stride < tails->size;)
            visit->stride *= REFINEMENT;
        return is_candidate(tails, 0, rules);
    }
    do {
        visit->point += visit->stride;
        if (!is_candidate(tails, visit->point, rules))
            *visit = (struct visit){0, visit->stride / REFINEMENT};
    } while (visit->stride && (visit->point & (visit->stride * REFINEMENT - 1)) == 0);
    return visit->stride > 0;
}

struct tail_fit fit_best(const struct tails *tails, struct fit_rules rules)
{
    struct ks_range range = {0, INFINITY, 0};
    if (rules.xmin > 0) {
        double xmin = rules.discrete ? ceil(rules.xmin) : rules.xmin;
        return measured(tails, estimate(tails, tails_find(tails, xmin), xmin, rules), &range);
    }
    struct tail_fit best = NO_FIT;
    for (struct visit visit = {0}; next_candidate(tails, rules, &visit);) {
        struct tail_fit fit = measured(tails, estimate_from(tails, visit.point, rules), &range);
        if (fit.ks < range.ceiling || (fit.ks == range.ceiling && fit.first < best.first)) {
            best = fit;
            range.ceiling = fit.ks;
        }
    }
    return best;
}

bool fits_closer_than(const struct tails *tails, struct fit_rules rules, double ks)
{
    if (rules.xmin > 0)
        return fit_best(tails, rules).ks < ks;
    struct ks_range range = {ks, ks, 0};
    for (struct visit visit = {0}; next_candidate(tails, rules, &visit);)
        if (measured(tails, estimate_from(tails, visit.point, rules), &range).ks < ks)
            return true;
    return false;
}

struct other_alphas other_alphas(const struct tails *tails, struct fit_rules rules,
                                 const struct tail_fit *best)
{
    struct other_alphas alphas = {estimate_from(tails, 0, rules).law.alpha, best->law.alpha,
                                  best->law.alpha};
    struct ks_range range = {best->ks + KS_TOLERANCE, best->ks + KS_TOLERANCE, 0};
    for (struct visit visit = {0}; !(rules.xmin > 0) && next_candidate(tails, rules, &visit);) {
        struct tail_fit fit = estimate_from(tails, visit.point, rules);
        bool widens = fit.law.alpha < alphas.lo || fit.law.alpha > alphas.hi;
        if (widens && measured(tails, fit, &range).ks < range.ceiling) {
            alphas.lo = MIN(alphas.lo, fit.law.alpha);
            alphas.hi = MAX(alphas.hi, fit.law.alpha);
        }
    }
    return alphas;
}

double implied_degree(double alpha, double nz)
{
    return alpha > 2 ? nz * (1 + 1 / (alpha - 2)) : NAN;
}

double delta_from_degree(double alpha, double mean_degree, double nz)
{
    return alpha > 2 && mean_degree > nz ? 1 / (mean_degree / nz - 1) : NAN;
}
