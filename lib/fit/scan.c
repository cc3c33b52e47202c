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

/* A point, with one fit's observations from it up and beyond it, and their excess over the data's.
 */
struct listed {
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

static void measure(const struct scan *scan, struct tail_fit *fit, struct shortlist list)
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

/* At ln x = origin + y, the log densities of all fits in a range are within offset + slope·y of the
 * guide's. */
struct spread {
    double origin, offset, slope;
};

static struct spread spread_around(const struct scan *scan, size_t guide, size_t end)
{
    const struct tail_point *points = scan->tails->points;
    struct spread spread = {points[guide].log_value, 0, 0};
    for (size_t i = guide + 1; i < end; i++) {
        double alpha = scan->fits[i].law.alpha;
        double level = scan->levels[i] + alpha * (points[i].log_value - spread.origin);
        /* MAX takes its second argument if the first is nan, as it is where there is no fit. */
        spread.offset = MAX(fabs(level - scan->levels[guide]), spread.offset);
        spread.slope = MAX(fabs(alpha - scan->fits[guide].law.alpha), spread.slope);
    }
    return spread;
}

/* How far any fit can differ from the guide in what it expects from one point to another. */
static double leeway(struct spread spread, const struct listed *one, const struct listed *other)
{
    double y = MAX(one->point->log_value, other->point->log_value) - spread.origin;
    double z = spread.offset + spread.slope * y;
    double between = MAX(one->expected.from, other->expected.from) -
                     MIN(one->expected.beyond, other->expected.beyond);
    return z < 1 ? between * z * (1 + z) : INFINITY; /* z(1 + z) is above e^z - 1 */
}

/* Keeps the points where some fit in [guide, end) can be farther off than at the guide's worst two.
 * `items` is scratch. */
static struct shortlist shorten(const struct scan *scan, size_t guide, size_t end,
                                struct shortlist list, struct listed *items)
{
    const struct tail_fit *fit = &scan->fits[guide];
    const struct tail_point *points = scan->tails->points;
    struct listed over = {points, .most_excess = -INFINITY},
                  under = {points, .least_excess = INFINITY};
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        const struct tail_point *point = &scan->tails->points[list.points[i]];
        if (point < &points[guide])
            continue;
        struct survival model = survival_at(scan, fit, point);
        model = (struct survival){model.from * fit->ntail, model.beyond * fit->ntail};
        double from = model.from - point[0].observed, beyond = model.beyond - point[1].observed;
        struct listed item = items[count++] =
            (struct listed){point, model, MAX(from, beyond), MIN(from, beyond)};
        if (point >= &points[end - 1]) { /* so that it is in every fit's tail */
            over = item.most_excess > over.most_excess ? item : over;
            under = item.least_excess < under.least_excess ? item : under;
        }
    }
    struct spread spread = spread_around(scan, guide, end);
    double slack = ROUNDING * fit->ntail;
    struct shortlist kept = {allocate(count, sizeof *kept.points), 0};
    for (const struct listed *item = items; item < items + count; item++)
        if (item->most_excess + leeway(spread, item, &over) + slack >= over.most_excess ||
            item->least_excess - leeway(spread, item, &under) - slack <= under.least_excess)
            kept.points[kept.count++] = (size_t)(item->point - points);
    return kept;
}

static void measure_range(const struct scan *scan, size_t first, size_t end, struct shortlist list,
                          struct listed *items)
{
    while (first < end && isnan(scan->fits[first].law.alpha))
        first++;
    if (end - first <= FEW_FITS || list.count <= FEW_POINTS) {
        for (size_t i = first; i < end; i++)
            if (!isnan(scan->fits[i].law.alpha))
                measure(scan, &scan->fits[i], list);
        return;
    }
    list = shorten(scan, first, end, list, items);
    for (size_t length = divide_up(end - first, BRANCHES); first < end; first += length)
        measure_range(scan, first, MIN(first + length, end), list, items);
    release(list.points);
}

static void scan_task(void *context, struct task task)
{
    const struct scan *scan = context;
    for (size_t i = task.first; i < task.end; i++) {
        scan->fits[i] = estimate_from(scan->tails, i, scan->rules);
        scan->levels[i] = log(scan->fits[i].ntail / scan->fits[i].law.mass);
    }
    struct listed *items = allocate(scan->all.count - task.first, sizeof *items);
    measure_range(scan, task.first, task.end, scan->all, items);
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
