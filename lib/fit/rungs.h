/*
 * A sample in falling order, known only at some ranks, its rungs, and interpolated between them.
 * The first ranks are all rungs, and later ones ever fewer, so n values need about log n rungs.
 */
#pragma once

#include "base/random.h"
#include "fit/distribution.h"

struct rung {
    double rank; /* 1 for the largest */
    double log_value;
};

struct rungs {
    struct rung *at;
    size_t count;
};

/* Ranks from 1 to `last`, each about 1/`fineness` above the one before, with no values yet. */
struct rungs rungs_up_to(double last, double fineness);

/*
 * The positive values. If they are multiples of a `grid` above 0, they are counted in its steps,
 * and each has uniform noise in ±0.5 added, to part the ties.
 */
struct rungs rungs_of(const struct distribution *sorted, double grid, struct random random);

/* Sets the values to those at the same ranks among `size` draws, with replacement, from `data`. */
void rungs_resample(struct rungs sample, double size, struct rungs data, struct random random);
