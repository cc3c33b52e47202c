#include "fit/distribution.h"

#include "base/memory.h"
#include "base/sort.h"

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

void distribution_sort(struct distribution *distribution)
{
    size_t size = distribution->size;
    struct keyed *items = allocate(size, sizeof *items);
    for (size_t i = 0; i < size; i++)
        items[i] = (struct keyed){real_to_key(distribution->tallies[i].value),
                                  distribution->tallies[i].count};
    sort_keyed(&items, size);
    distribution->size = 0;
    for (size_t i = 0; i < size; i++)
        distribution_add(distribution, key_to_real(items[i].key), items[i].value);
    release(items);
}

bool distribution_is_integral(const struct distribution *distribution)
{
    for (size_t i = 0; i < distribution->size; i++)
        if (distribution->tallies[i].value != floor(distribution->tallies[i].value))
            return false;
    return true;
}

static double positives(const struct distribution *distribution)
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
    return sum / (positives(distribution) + (double)distribution->zeros);
}

double distribution_nonzero_share(const struct distribution *distribution)
{
    return positives(distribution) / (positives(distribution) + (double)distribution->zeros);
}

/* Summing the gaps between neighbours adds only positive terms, so nothing cancels. */
void tails_set(struct tails *tails, const struct distribution *sorted, double xmax)
{
    size_t size = sorted->size;
    while (size && sorted->tallies[size - 1].value > xmax)
        size--;
    tails->size = size;
    struct tail_point *points = RESERVE(tails->points, size + 1);
    points[size] = (struct tail_point){0};
    while (size--) {
        const struct tail_point *next = &points[size + 1];
        double value = sorted->tallies[size].value, log_value = log(value);
        points[size] = (struct tail_point){
            value, log_value, next->observed + (double)sorted->tallies[size].count,
            next->log_excess + next->observed * (next->log_value - log_value)};
    }
}

size_t tails_find(const struct tails *tails, double value)
{
    size_t first = 0;
    while (first < tails->size && tails->points[first].value < value)
        first++;
    return first;
}
