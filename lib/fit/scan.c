/*
 * Fits from neighbouring points are nearly the same curve, so they are farthest from the data at
 * nearly the same points. A range of fits keeps a shortlist of the points where that can be, and
 * hands it to its halves, which shorten it. Everything is in observations, not in shares of a tail.
 */
#include "fit/scan.h"

#include "base/memory.h"
#include "base/threads.h"

#include <math.h>

enum { FEW_FITS = 8, FEW_POINTS = 4, MOST_TASKS = 8, LEAST_GRAIN = 1 << 10, BRANCHES = 4 };

static const double ROUNDING = 1e-10; /* of a tail's observations */

struct shortlist {
    size_t *points;
    size_t count;
};

struct scan {
    const struct tails *tails;
    struct fit_rules rules;
    struct tail_fit *fits;
    double *levels; /* the log of each fit's density at its xmin */
    struct shortlist all;
};

/* What one fit expects from a point up and beyond it, and by how much that exceeds the data. */
struct misfit {
    const struct tail_point *point;
    struct survival expected;
    double most_excess, least_excess;
};

static struct survival survival_at(const struct scan *scan, const struct tail_fit *fit,
                                   const struct tail_point *point)
{
    return power_law_survival(&fit->law, point->value,
                              point->log_value - scan->tails->points[fit->first].log_value);
}

static void set_distance(const struct scan *scan, struct tail_fit *fit, struct shortlist list)
{
    double per_observation = 1 / fit->ntail, distance = 0;
    for (size_t i = 0; i < list.count; i++) {
        const struct tail_point *point = &scan->tails->points[list.points[i]];
        if (point < &scan->tails->points[fit->first])
            continue;
        struct survival model = survival_at(scan, fit, point);
        distance = MAX(distance, fabs(model.from - point[0].observed * per_observation));
        distance = MAX(distance, fabs(model.beyond - point[1].observed * per_observation));
    }
    fit->ks = distance;
}

/*
 * The first fit of a range is its guide. At ln x = origin + y, the log density of every other fit
 * is within offset + slope·y of the guide's.
 */
struct divergence {
    double origin, offset, slope;
};

static struct divergence divergence_from(const struct scan *scan, size_t guide, size_t end)
{
    const struct tail_point *points = scan->tails->points;
    struct divergence divergence = {points[guide].log_value, 0, 0};
    for (size_t i = guide + 1; i < end; i++) {
        double alpha = scan->fits[i].law.alpha;
        double level = scan->levels[i] + alpha * (points[i].log_value - divergence.origin);
        /* MAX takes its second argument if the first is nan, as it is where there is no fit. */
        divergence.offset = MAX(fabs(level - scan->levels[guide]), divergence.offset);
        divergence.slope = MAX(fabs(alpha - scan->fits[guide].law.alpha), divergence.slope);
    }
    return divergence;
}

/* How far any fit can differ from the guide in what it expects from one point to another. */
static double leeway(struct divergence divergence, const struct misfit *one,
                     const struct misfit *other)
{
    double y = MAX(one->point->log_value, other->point->log_value) - divergence.origin;
    double z = divergence.offset + divergence.slope * y;
    double between = MAX(one->expected.from, other->expected.from) -
                     MIN(one->expected.beyond, other->expected.beyond);
    return z < 1 ? between * z * (1 + z) : INFINITY; /* z(1 + z) is above e^z - 1 */
}

/*
 * The guide is farthest above the data at one point and farthest below at another. Keeps only the
 * points where some fit in [guide, end) could be farther off than at those two. `items` is scratch.
 */
static struct shortlist shorten(const struct scan *scan, size_t guide, size_t end,
                                struct shortlist list, struct misfit *items)
{
    const struct tail_fit *fit = &scan->fits[guide];
    const struct tail_point *points = scan->tails->points;
    struct misfit over = {points, .most_excess = -INFINITY},
                  under = {points, .least_excess = INFINITY};
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        const struct tail_point *point = &scan->tails->points[list.points[i]];
        if (point < &points[guide])
            continue;
        struct survival model = survival_at(scan, fit, point);
        model = (struct survival){model.from * fit->ntail, model.beyond * fit->ntail};
        double from = model.from - point[0].observed, beyond = model.beyond - point[1].observed;
        struct misfit item = items[count++] =
            (struct misfit){point, model, MAX(from, beyond), MIN(from, beyond)};
        if (point >= &points[end - 1]) { /* so that it is in every fit's tail */
            over = item.most_excess > over.most_excess ? item : over;
            under = item.least_excess < under.least_excess ? item : under;
        }
    }
    struct divergence divergence = divergence_from(scan, guide, end);
    double slack = ROUNDING * fit->ntail;
    struct shortlist kept = {allocate(count, sizeof *kept.points), 0};
    for (const struct misfit *item = items; item < items + count; item++)
        if (item->most_excess + leeway(divergence, item, &over) + slack >= over.most_excess ||
            item->least_excess - leeway(divergence, item, &under) - slack <= under.least_excess)
            kept.points[kept.count++] = (size_t)(item->point - points);
    return kept;
}

static void set_distances(const struct scan *scan, size_t first, size_t end, struct shortlist list,
                          struct misfit *items)
{
    while (first < end && isnan(scan->fits[first].law.alpha))
        first++;
    if (end - first <= FEW_FITS || list.count <= FEW_POINTS) {
        for (size_t i = first; i < end; i++)
            if (!isnan(scan->fits[i].law.alpha))
                set_distance(scan, &scan->fits[i], list);
        return;
    }
    list = shorten(scan, first, end, list, items);
    for (size_t length = divide_up(end - first, BRANCHES); first < end; first += length)
        set_distances(scan, first, MIN(first + length, end), list, items);
    release(list.points);
}

static void scan_task(void *context, struct task task)
{
    const struct scan *scan = context;
    for (size_t i = task.first; i < task.end; i++) {
        scan->fits[i] = estimate_from(scan->tails, i, scan->rules);
        scan->levels[i] = log(scan->fits[i].ntail / scan->fits[i].law.mass);
    }
    struct misfit *items = allocate(scan->all.count - task.first, sizeof *items);
    set_distances(scan, task.first, task.end, scan->all, items);
    release(items);
}

struct tail_fit *scan_fits(const struct tails *tails, size_t count, struct fit_rules rules)
{
    struct scan scan = {tails, rules, .all.count = tails->size};
    NEW(scan.fits, count);
    NEW(scan.levels, count);
    NEW(scan.all.points, tails->size);
    for (size_t i = 0; i < tails->size; i++)
        scan.all.points[i] = i;
    parallel_for(count, MAX(divide_up(count, MOST_TASKS), LEAST_GRAIN), scan_task, &scan);
    release(scan.all.points);
    release(scan.levels);
    return scan.fits;
}
