/* Both curves only fall, so their values at two points bound the gap at every point between. */
#include "fit/ks.h"

#include <math.h>

enum { BATCH = 32 };

static const double ROUNDING = 1e-12;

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

struct stretch {
    struct probe left, right;
};

static bool may_hold_wider(const struct comparison *c, const struct stretch *s)
{
    double bound =
        MAX(s->left.model.beyond - s->right.data.from, s->left.data.beyond - s->right.model.from);
    return (s->right.point - s->left.point > 1) & (bound > c->distance) &
           (bound >= c->range->floor);
}

/* Halves many stretches at a time, so that their fetches overlap and a wide gap shows early. */
static void search_within(struct comparison *c, const struct stretch *stretches, size_t count)
{
    struct stretch halves[2 * BATCH];
    size_t kept = 0;
    for (const struct stretch *s = stretches; s < stretches + count; s++) {
        struct probe middle = probe(c, (s->left.point + s->right.point) / 2);
        halves[kept] = (struct stretch){s->left, middle};
        prefetch(&c->points[(s->left.point + middle.point) / 2].log_value);
        kept += may_hold_wider(c, &halves[kept]);
        halves[kept] = (struct stretch){middle, s->right};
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
    struct stretch whole = {probe(&c, first), probe(&c, tails->size - 1)};
    if (c.distance <= range->ceiling && may_hold_wider(&c, &whole))
        search_within(&c, &whole, 1);
    return c.distance;
}

/*
 * A gap at `point` that all those fits have. Each has alpha - 1 = observed / log_excess, and both
 * of these only fall from one point to the next, so the two ends bound all that lie between.
 */
static double common_gap(const struct tail_point *first, const struct tail_point *last,
                         const struct tail_point *point)
{
    double steepest = first->observed / last->log_excess,
           flattest = last->observed / first->log_excess;
    double least_model = exp(steepest * (first->log_value - point->log_value));
    double most_model = exp(flattest * (last->log_value - point->log_value));
    return MAX(least_model - point[1].observed / last->observed,
               point[0].observed / first->observed - most_model);
}

bool ks_all_exceed(const struct tails *tails, size_t first, size_t last, struct ks_range *range)
{
    const struct tail_point *points = tails->points;
    return range->widest >= last && range->widest < tails->size &&
           common_gap(&points[first], &points[last], &points[range->widest]) >
               range->ceiling + ROUNDING;
}
