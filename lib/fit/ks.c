/* Both curves only fall, so their values at two points bound the gap at every point between. */
#include "fit/ks.h"

#include <math.h>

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

static void search_between(struct comparison *c, const struct probe *left,
                           const struct probe *right)
{
    double bound =
        MAX(left->model.beyond - right->data.from, left->data.beyond - right->model.from);
    if (right->point - left->point < 2 || c->distance > c->range->ceiling || bound <= c->distance ||
        bound < c->range->floor)
        return;
    struct probe middle = probe(c, (left->point + right->point) / 2);
    search_between(c, left, &middle);
    search_between(c, &middle, right);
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
    struct probe hinted = probe(&c, MIN(MAX(range->widest, first), tails->size - 1));
    if (c.distance > range->ceiling)
        return c.distance;
    struct probe left = probe(&c, first), right = probe(&c, tails->size - 1);
    search_between(&c, &left, &hinted);
    search_between(&c, &hinted, &right);
    return c.distance;
}
