#include "fit/tail_fit.h"

#include "base/memory.h"
#include "base/threads.h"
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

struct tail_fit estimate_from(const struct tails *tails, size_t point, struct fit_rules rules)
{
    return estimate(tails, point, tails->points[point].value, rules);
}

static struct tail_fit with_distance(const struct tails *tails, struct tail_fit fit,
                                     struct ks_range *range)
{
    if (!isnan(fit.law.alpha))
        fit.ks = ks_distance(tails, fit.first, &fit.law, range);
    return fit;
}

/* Candidates are visited from coarse to fine, so that a good bound is known early. */
enum { REFINEMENT = 16, FEW_CANDIDATES = 1 << 10, CANDIDATE_GRAIN = 1 << 12 };

/* What a search has found so far. */
struct findings {
    struct ks_range range;
    struct tail_fit best;
    struct other_alphas alphas;
    bool done;
};

struct search {
    const struct tails *tails;
    struct fit_rules rules;
    void (*visit)(const struct tails *tails, struct tail_fit fit, struct findings *found);
    struct findings found;
    size_t stride;
    bool coarsest;
    struct findings *parts; /* of each task, which all start from `found` */
};

/* Neighbouring candidates fail alike, so runs of them are passed over, longer while that works. */
static size_t skip_hopeless(const struct search *search, size_t i, size_t end, size_t *reach,
                            struct ks_range *range)
{
    if (search->rules.discrete || search->tails->size < FEW_CANDIDATES)
        return i;
    for (*reach = MAX(*reach, 2); *reach > 1 && i + 1 < end;) {
        size_t last = MIN(i + *reach, end) - 1;
        if (ks_all_exceed(search->tails, i * search->stride, last * search->stride,
                          search->rules.xmax, range)) {
            i = last + 1;
            *reach = MIN(*reach + *reach / 4 + 1, CANDIDATE_GRAIN);
        } else {
            *reach /= 2;
        }
    }
    return i;
}

static void visit_task(void *context, struct task task)
{
    const struct search *search = context;
    struct findings found = search->found;
    for (size_t i = task.first, reach = 0;
         !found.done && (i = skip_hopeless(search, i, task.end, &reach, &found.range)) < task.end;
         i++)
        if ((search->coarsest || i % REFINEMENT) &&
            is_candidate(search->tails, i * search->stride, search->rules))
            search->visit(search->tails,
                          estimate_from(search->tails, i * search->stride, search->rules), &found);
    search->parts[task.index] = found;
}

static void keep_closer(struct findings *found, struct tail_fit fit)
{
    if (fit.ks < found->range.ceiling ||
        (fit.ks == found->range.ceiling && fit.first < found->best.first)) {
        found->best = fit;
        found->range.ceiling = fit.ks;
    }
}

static void widen(struct other_alphas *alphas, double alpha)
{
    alphas->lo = MIN(alphas->lo, alpha);
    alphas->hi = MAX(alphas->hi, alpha);
}

static struct findings run_search(struct search search)
{
    size_t size = search.tails->size;
    struct findings only; /* most searches are a replicate's, and small */
    search.parts =
        size > CANDIDATE_GRAIN ? allocate(divide_up(size, CANDIDATE_GRAIN), sizeof only) : &only;
    for (search.stride = 1; search.stride < size;)
        search.stride *= REFINEMENT;
    for (search.coarsest = true; size && search.stride && !search.found.done;
         search.stride /= REFINEMENT) {
        size_t count = divide_up(size, search.stride);
        parallel_for(count, CANDIDATE_GRAIN, visit_task, &search);
        search.found = search.parts[0];
        for (size_t task = 1; task < divide_up(count, CANDIDATE_GRAIN); task++) {
            keep_closer(&search.found, search.parts[task].best);
            widen(&search.found.alphas, search.parts[task].alphas.lo);
            widen(&search.found.alphas, search.parts[task].alphas.hi);
            search.found.done |= search.parts[task].done;
        }
        search.coarsest = false;
    }
    if (search.parts != &only)
        release(search.parts);
    return search.found;
}

static void seek_closest(const struct tails *tails, struct tail_fit fit, struct findings *found)
{
    keep_closer(found, with_distance(tails, fit, &found->range));
}

struct tail_fit fit_best(const struct tails *tails, struct fit_rules rules)
{
    struct ks_range range = {0, INFINITY, 0};
    if (rules.xmin > 0) {
        double xmin = rules.discrete ? ceil(rules.xmin) : rules.xmin;
        return with_distance(tails, estimate(tails, tails_find(tails, xmin), xmin, rules), &range);
    }
    return run_search((struct search){tails, rules, seek_closest, {range, NO_FIT}}).best;
}

static void seek_any_closer(const struct tails *tails, struct tail_fit fit, struct findings *found)
{
    found->done = with_distance(tails, fit, &found->range).ks < found->range.ceiling;
}

bool fits_closer_than(const struct tails *tails, struct fit_rules rules, double ks)
{
    if (rules.xmin > 0)
        return fit_best(tails, rules).ks < ks;
    return run_search((struct search){tails, rules, seek_any_closer, {{ks, ks, 0}, NO_FIT}}).done;
}

static void seek_wider(const struct tails *tails, struct tail_fit fit, struct findings *found)
{
    bool widens = fit.law.alpha < found->alphas.lo || fit.law.alpha > found->alphas.hi;
    if (widens && with_distance(tails, fit, &found->range).ks < found->range.ceiling)
        widen(&found->alphas, fit.law.alpha);
}

struct other_alphas other_alphas(const struct tails *tails, struct fit_rules rules,
                                 const struct tail_fit *best)
{
    struct other_alphas alphas = {estimate_from(tails, 0, rules).law.alpha, best->law.alpha,
                                  best->law.alpha};
    struct ks_range range = {best->ks + KS_TOLERANCE, best->ks + KS_TOLERANCE, 0};
    return rules.xmin > 0
               ? alphas
               : run_search((struct search){tails, rules, seek_wider, {range, NO_FIT, alphas}})
                     .alphas;
}

double implied_degree(double alpha, double nz)
{
    return alpha > 2 ? nz * (1 + 1 / (alpha - 2)) : NAN;
}

double delta_from_degree(double alpha, double mean_degree, double nz)
{
    return alpha > 2 && mean_degree > nz ? 1 / (mean_degree / nz - 1) : NAN;
}
