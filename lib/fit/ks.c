/* Both curves only fall, so their values at two points bound the gap at every point between. */
#include "fit/ks.h"

#include <math.h>

enum { BATCH = 32 };

static const double ROUNDING = 1e-7; /* with an xmax, alpha is found by iteration */

struct comparison {
    const struct tail_point *points;
    const struct power_law *law;
    struct ks_range *range;
    double log_xmin, per_observation, distance;
};

struct probe {
    size_t point;
    struct survival model, data;
};

static struct probe probe(struct comparison *c, size_t point)
{
    const struct tail_point *p = &c->points[point];
    struct probe found = {point,
                          power_law_survival(c->law, p->value, p->log_value - c->log_xmin),
                          {p[0].observed * c->per_observation, p[1].observed * c->per_observation}};
    double gap =
        MAX(fabs(found.model.from - found.data.from), fabs(found.model.beyond - found.data.beyond));
    if (gap > c->distance) {
        c->distance = gap;
        c->range->widest = point;
    }
    return found;
}

/* The points between two probes, which are yet to be looked at. */
struct segment {
    struct probe left, right;
};

static bool may_hold_wider(const struct comparison *c, const struct segment *s)
{
    double bound =
        MAX(s->left.model.beyond - s->right.data.from, s->left.data.beyond - s->right.model.from);
    return (s->right.point - s->left.point > 1) & (bound > c->distance) &
           (bound >= c->range->floor);
}

/* Halves many segments at a time, so that their fetches overlap and a wide gap shows early. */
static void search_within(struct comparison *c, const struct segment *segments, size_t count)
{
    struct segment halves[2 * BATCH];
    size_t kept = 0;
    for (const struct segment *s = segments; s < segments + count; s++) {
        struct probe middle = probe(c, (s->left.point + s->right.point) / 2);
        halves[kept] = (struct segment){s->left, middle};
        prefetch(&c->points[(s->left.point + middle.point) / 2].log_value);
        kept += may_hold_wider(c, &halves[kept]);
        halves[kept] = (struct segment){middle, s->right};
        prefetch(&c->points[(middle.point + s->right.point) / 2].log_value);
        kept += may_hold_wider(c, &halves[kept]);
    }
    for (size_t i = 0; i < kept && c->distance <= c->range->ceiling; i += BATCH)
        search_within(c, halves + i, MIN(kept - i, BATCH));
}

double ks_distance(const struct tails *tails, size_t first, const struct power_law *law,
                   struct ks_range *range)
{
    const struct tail_point *start = &tails->points[first];
    struct comparison c = {tails->points,
                           law,
                           range,
                           start->value == law->xmin ? start->log_value : log(law->xmin),
                           1 / start->observed,
                           0};
    probe(&c, MIN(MAX(range->widest, first), tails->size - 1));
    if (c.distance > range->ceiling)
        return c.distance;
    struct segment whole = {probe(&c, first), probe(&c, tails->size - 1)};
    if (c.distance <= range->ceiling && may_hold_wider(&c, &whole))
        search_within(&c, &whole, 1);
    return c.distance;
}

/* P(X >= point) by the continuous law that is fitted from `start` to this mean of ln(x / xmin). */
static double share_from(const struct tail_point *point, const struct tail_point *start,
                         double xmax, double mean_log)
{
    if (isinf(xmax))
        return exp((start->log_value - point->log_value) / mean_log);
    struct power_law law = {false, start->value, xmax};
    power_law_estimate(&law, mean_log);
    return power_law_survival(&law, point->value, point->log_value - start->log_value).from;
}

/*
 * A fit's share from a point up rises with its xmin and with its mean of ln(x / xmin). That mean is
 * log_excess / observed, and both of these only fall along the tail, so the two ends bound all
 * between.
 */
bool ks_all_exceed(const struct tails *tails, size_t first, size_t last, double xmax,
                   const struct ks_range *range)
{
    if (range->widest < last || range->widest >= tails->size)
        return false;
    const struct tail_point *low = &tails->points[first], *high = &tails->points[last];
    const struct tail_point *point = &tails->points[range->widest];
    double ceiling = range->ceiling + ROUNDING;
    return share_from(point, low, xmax, high->log_excess / low->observed) -
                   point[1].observed / high->observed >
               ceiling ||
           point[0].observed / low->observed -
                   share_from(point, high, xmax, low->log_excess / high->observed) >
               ceiling;
}
