#include "calibrate/model_ii.h"

#include <math.h>

static const double G = 0.1;
static const char POOR_FIT[] =
    "the error of the fit is more than a tenth of the average mean degree";
enum { H0 = 2, FEWEST_POINTS = 4 };

/* Equation 23, solved for the rates. */
struct rates rates_for_law(struct growth_law law, double alone)
{
    struct rates rates = {.q = G * alone,
                          .s = G * (1 + law.b) / 2,
                          .n0 = pow(2 * H0 / law.c, 1 / (1 + law.b)),
                          .h0 = H0};
    rates.p = G * MAX(law.a - (1 - alone), 0);
    rates.r = G * MAX(2 * (1 - alone) - law.a, 0) / 2;
    return rates;
}

static const char *objection_to(struct growth_law law, const struct growth_point *points,
                                size_t count)
{
    if (count < FEWEST_POINTS)
        return "there are fewer than four snapshots";
    double peak = 0, mean = 0;
    for (size_t i = 0; i < count; i++) {
        peak = MAX(peak, points[i].mean_degree);
        mean += points[i].mean_degree / (double)count;
    }
    if (points[count - 1].mean_degree < 0.9 * peak)
        return "the mean degree ends more than a tenth below its peak";
    if (growth_law_at(law, points[count - 1].nodes) < 1.05 * growth_law_at(law, points[0].nodes) ||
        law.b < 0.02)
        return "the mean degree hardly grows";
    return law.rmse > 0.1 * mean ? POOR_FIT : NULL;
}

static struct calibration calibrate_range(const struct growth_record *record, size_t first,
                                          size_t end)
{
    struct calibration c = {first, end, .rates = {NAN, NAN, NAN, NAN, NAN, 0}};
    double alone = end > first ? record->arrived_alone[end - 1] / record->points[end - 1].nodes : 0;
    c.law = fit_growth_law(record->points + first, end - first, 1 - alone, 2 - 2 * alone);
    c.objection = objection_to(c.law, record->points + first, end - first);
    if (!c.objection)
        c.rates = rates_for_law(c.law, alone);
    return c;
}

/* On log scales the law only gets steeper, so it cannot follow past the steepest doubling. */
static size_t end_of_steepening(const struct growth_point *points, size_t first, size_t end)
{
    size_t best = end;
    double steepest = 0;
    for (size_t from = first, to = first + 1; to < end; to++) {
        while (points[from + 1].nodes * 1.9 <= points[to].nodes)
            from++;
        double slope = log(points[to].mean_degree / points[from].mean_degree) /
                       log(points[to].nodes / points[from].nodes);
        if (points[from].nodes * 1.9 <= points[to].nodes && slope > steepest) {
            steepest = slope;
            best = to + 1;
        }
    }
    return best;
}

struct calibration calibrate_growth(const struct growth_record *record, double min_nodes,
                                    double max_nodes)
{
    size_t first = 0, end;
    while (first < record->count && record->points[first].nodes < min_nodes)
        first++;
    /* A snapshot is one node over when an R event reaches it. */
    for (end = first; end < record->count && record->points[end].nodes <= max_nodes + 1;)
        end++;
    struct calibration whole = calibrate_range(record, first, end);
    if (whole.objection != POOR_FIT || !isinf(max_nodes))
        return whole;
    struct calibration early =
        calibrate_range(record, first, end_of_steepening(record->points, first, end));
    return early.objection ? whole : early;
}
