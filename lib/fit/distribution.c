#include "fit/distribution.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/threads.h"

#include <math.h>

void distribution_add(struct distribution *distribution, double value, uint64_t count)
{
    if (value == 0 || !count)
        distribution->zeros += count;
    else if (distribution->size && distribution->tallies[distribution->size - 1].value == value)
        distribution->tallies[distribution->size - 1].count += count;
    else
        APPEND(distribution->tallies, distribution->size, (struct tally){value, count});
}

void distribution_join(struct distribution *distribution, const struct distribution *more)
{
    if (more->size)
        memcpy(RESERVE(distribution->tallies, distribution->size + more->size) + distribution->size,
               more->tallies, more->size * sizeof *more->tallies);
    distribution->size += more->size;
    distribution->zeros += more->zeros;
}

/* The bits of positive numbers sort as they do, so a tally is a keyed item as it stands. */
void distribution_sort(struct distribution *distribution)
{
    _Static_assert(sizeof(struct tally) == sizeof(struct keyed), "a tally is a key and a value");
    struct keyed *items = (void *)distribution->tallies;
    sort_keyed(&items, distribution->size);
    struct tally *tallies = distribution->tallies = (void *)items;
    size_t kept = MIN(distribution->size, 1);
    for (size_t i = 1; i < distribution->size; i++)
        if (tallies[i].value == tallies[kept - 1].value)
            tallies[kept - 1].count += tallies[i].count;
        else
            tallies[kept++] = tallies[i];
    distribution->size = kept;
}

bool distribution_is_integral(const struct distribution *distribution)
{
    for (size_t i = 0; i < distribution->size; i++)
        if (distribution->tallies[i].value != floor(distribution->tallies[i].value))
            return false;
    return true;
}

double distribution_grid(const struct distribution *sorted)
{
    const double tolerance = 0.01; /* of a step, which is a difference and so is not exact */
    const struct tally *tallies = sorted->tallies;
    double step = INFINITY;
    for (size_t i = 0; i < sorted->size; i++)
        step = MIN(step, tallies[i].value - (i ? tallies[i - 1].value : 0));
    for (size_t i = 0; i < sorted->size; i++) {
        double steps = tallies[i].value / step;
        if (!(steps < 0x1p40 && fabs(steps - round(steps)) < tolerance))
            return distribution_is_integral(sorted) ? 1 : 0;
    }
    return step;
}

double distribution_positives(const struct distribution *distribution)
{
    double count = 0;
    for (size_t i = 0; i < distribution->size; i++)
        count += (double)distribution->tallies[i].count;
    return count;
}

double distribution_mean(const struct distribution *distribution)
{
    double sum = 0;
    for (size_t i = 0; i < distribution->size; i++)
        sum += distribution->tallies[i].value * (double)distribution->tallies[i].count;
    return sum / (distribution_positives(distribution) + (double)distribution->zeros);
}

double distribution_nonzero_share(const struct distribution *distribution)
{
    return distribution_positives(distribution) /
           (distribution_positives(distribution) + (double)distribution->zeros);
}

struct tallies_to_points {
    const struct tally *tallies;
    struct tail_point *points;
};

static void set_values(void *context, struct task task)
{
    const struct tallies_to_points job = *(struct tallies_to_points *)context;
    for (size_t i = task.first; i < task.end; i++)
        job.points[i] = (struct tail_point){job.tallies[i].value, log(job.tallies[i].value),
                                            (double)job.tallies[i].count};
}

void tails_set(struct tails *tails, const struct distribution *sorted, double xmax)
{
    size_t size = sorted->size;
    while (size && sorted->tallies[size - 1].value > xmax)
        size--;
    tails->size = size;
    struct tail_point *points = RESERVE(tails->points, size + 1);
    parallel_for(size, GRAIN, set_values, &(struct tallies_to_points){sorted->tallies, points});
    tails_sum(tails);
}

void tails_add(struct tails *tails, double value, double log_value, double count)
{
    if (tails->size && tails->points[tails->size - 1].value == value)
        tails->points[tails->size - 1].observed += count;
    else if (count > 0)
        APPEND(tails->points, tails->size, (struct tail_point){value, log_value, count});
}

/* Summing the gaps between neighbours adds only positive terms, so nothing cancels. */
void tails_sum(struct tails *tails)
{
    struct tail_point *points = RESERVE(tails->points, tails->size + 1);
    points[tails->size] = (struct tail_point){0};
    double observed = 0, log_excess = 0, log_above = 0;
    for (size_t i = tails->size; i--;) {
        points[i].log_excess = log_excess += observed * (log_above - points[i].log_value);
        points[i].observed = observed += points[i].observed;
        log_above = points[i].log_value;
    }
}

size_t tails_find(const struct tails *tails, double value)
{
    size_t first = 0;
    for (size_t end = tails->size; first < end;) {
        size_t middle = (first + end) / 2;
        if (tails->points[middle].value < value)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}
