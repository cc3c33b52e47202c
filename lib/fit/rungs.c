#include "fit/rungs.h"

#include "base/memory.h"
#include "fit/variates.h"

#include <math.h>

static const double DATA_FINENESS = 4096;

struct rungs rungs_up_to(double last, double fineness)
{
    struct rungs rungs = {0};
    for (uint64_t rank = 1; rank < (uint64_t)last; rank += MAX(rank / (uint64_t)fineness, 1))
        APPEND(rungs.at, rungs.count, (struct rung){(double)rank, 0});
    APPEND(rungs.at, rungs.count, (struct rung){last, 0});
    return rungs;
}

/*
 * Where the draw lies that has so many gaps before and after it, among sorted uniform draws. Each
 * gap is an exponential draw over the sum of all, so several together are a gamma draw.
 */
static double share_up_to(double gaps, double gaps_after, struct random *random)
{
    double before = draw_gamma(random, gaps);
    return before / (before + draw_gamma(random, gaps_after));
}

struct rungs rungs_of(const struct distribution *sorted, double grid, struct random random)
{
    struct rungs rungs = rungs_up_to(distribution_positives(sorted), DATA_FINENESS);
    struct rung *rung = rungs.at, *end = rungs.at + rungs.count;
    double last = 0; /* the rank of the last observation with this value */
    for (size_t i = sorted->size; i--;) {
        double rank = last, noise = 1, value = sorted->tallies[i].value;
        last += (double)sorted->tallies[i].count;
        for (; rung < end && rung->rank <= last; rung++) {
            if (grid > 0)
                noise *= 1 - share_up_to(rung->rank - rank, last + 1 - rung->rank, &random);
            rung->log_value = log(grid > 0 ? round(value / grid) + (noise - 0.5) : value);
            rank = rung->rank;
        }
    }
    return rungs;
}

/* A resample's values in order are the data's at the ranks of sorted uniform draws. */
void rungs_resample(struct rungs sample, double size, struct rungs data, struct random random)
{
    double rank = 0, gaps = 0;
    for (struct rung *rung = sample.at; rung < sample.at + sample.count; rung++) {
        gaps += draw_gamma(&random, rung->rank - rank);
        rung->log_value = gaps; /* kept here until their sum is known */
        rank = rung->rank;
    }
    double n = data.at[data.count - 1].rank;
    double ranks_per_gap = n / (gaps + draw_gamma(&random, size + 1 - rank));
    const struct rung *above = data.at;
    for (struct rung *rung = sample.at; rung < sample.at + sample.count; rung++) {
        rank = MIN(floor(rung->log_value * ranks_per_gap) + 1, n);
        while (above[1].rank < rank)
            above++;
        double part = (rank - above->rank) / (above[1].rank - above->rank);
        rung->log_value = (1 - part) * above->log_value + part * above[1].log_value;
    }
}
