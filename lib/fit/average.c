#include "fit/average.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

static const double TAIL = 0.025;

struct moments {
    double count, mean;
    double squares; /* the sum of the squared distances from the mean */
};

/* Chan, Golub and LeVeque's update, by which equal values have a spread of exactly 0. */
static struct moments joined(struct moments a, struct moments b)
{
    if (a.count == 0 || b.count == 0)
        return a.count == 0 ? b : a;
    double count = a.count + b.count, gap = b.mean - a.mean, share_of_b = b.count / count;
    return (struct moments){count, a.mean + gap * share_of_b,
                            a.squares + b.squares + gap * gap * a.count * share_of_b};
}

typedef double value_at_rank(const void *sample, double rank);

static double quantile(const void *sample, value_at_rank *value_at, double rank)
{
    double below = value_at(sample, floor(rank)), above = value_at(sample, ceil(rank));
    return below + (rank - floor(rank)) * (above - below);
}

static struct average average_from(struct moments m, const void *sample, value_at_rank *value_at)
{
    struct average average = {m.count > 0 ? m.mean : NAN, NAN, NAN, NAN, NAN};
    if (m.count < 2)
        return average;
    average.se = sqrt(m.squares / (m.count - 1) / m.count);
    average.sd = sqrt(m.squares / (m.count - 1));
    if (sample) {
        average.lo = quantile(sample, value_at, TAIL * (m.count - 1));
        average.hi = quantile(sample, value_at, (1 - TAIL) * (m.count - 1));
    }
    return average;
}

struct sorted_values {
    const double *values;
    size_t negatives, zeros; /* the zeros are not stored, and follow the negative values */
};

static double sorted_value(const void *sample, double rank)
{
    const struct sorted_values *sorted = sample;
    size_t index = (size_t)rank;
    return index < sorted->negatives                   ? sorted->values[index]
           : index < sorted->negatives + sorted->zeros ? 0
                                                       : sorted->values[index - sorted->zeros];
}

static int by_value(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

struct average average_of(double *values, size_t count, size_t zeros, bool quantiles)
{
    struct sorted_values sorted = {values, 0, zeros};
    struct moments moments = {0};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i])) {
            moments = joined(moments, (struct moments){1, values[i]});
            sorted.negatives += values[i] < 0;
            values[kept++] = values[i];
        }
    if (quantiles)
        qsort(values, kept, sizeof *values, by_value);
    return average_from(joined(moments, (struct moments){(double)zeros}),
                        quantiles ? &sorted : NULL, sorted_value);
}

double standard_score(struct average average, double value)
{
    return average.sd > 0 ? (value - average.mean) / average.sd : NAN;
}

/*
 * A binary tree in heap order, whose leaves are the values in rising order. Each node has the
 * moments of what the sample holds below it, so a walk down finds the value at any rank.
 */
struct changing_sample {
    struct moments *nodes;
    bool *stale;
    size_t *leaf_of, leaves;
};

struct changing_sample *changing_sample_of(const double *values, size_t count)
{
    struct changing_sample *sample = allocate(1, sizeof *sample);
    struct keyed *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (struct keyed){real_to_key(values[i]), i};
    sort_keyed(&order, count);
    sample->leaves = (size_t)1 << bit_width(count - 1);
    NEW(sample->nodes, 2 * sample->leaves);
    NEW(sample->stale, 2 * sample->leaves);
    NEW(sample->leaf_of, count);
    for (size_t i = 0; i < count; i++) {
        sample->leaf_of[order[i].value] = sample->leaves + i;
        sample->nodes[sample->leaves + i].mean = values[order[i].value];
    }
    release(order);
    return sample;
}

void changing_sample_free(struct changing_sample *sample)
{
    release(sample->nodes);
    release(sample->stale);
    release(sample->leaf_of);
    release(sample);
}

void changing_sample_set(struct changing_sample *sample, size_t index, size_t times)
{
    size_t node = sample->leaf_of[index];
    sample->nodes[node].count = isnan(sample->nodes[node].mean) ? 0 : (double)times;
    while ((node /= 2) && !sample->stale[node])
        sample->stale[node] = true;
}

/* NOLINTNEXTLINE(*recursion) */
/* NOLINTNEXTLINE(*recursion) */
static struct moments refreshed(struct changing_sample *sample, size_t node)
{
    if (sample->stale[node])
        sample->nodes[node] = joined(refreshed(sample, 2 * node), refreshed(sample, 2 * node + 1));
    sample->stale[node] = false;
    return sample->nodes[node];
}

static double held_value(const void *context, double rank)
{
    const struct changing_sample *sample = context;
    size_t node = 1;
    while (node < sample->leaves) {
        node *= 2;
        if (rank >= sample->nodes[node].count)
            rank -= sample->nodes[node++].count;
    }
    return sample->nodes[node].mean;
}

struct average changing_sample_average(struct changing_sample *sample)
{
    return average_from(refreshed(sample, 1), sample, held_value);
}
