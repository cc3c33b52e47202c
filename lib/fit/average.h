/* The mean and the spread of one figure over the runs of an ensemble. nan is left out of both. */
#pragma once

#include "base/compiler.h"

/* All but the mean are nan with fewer than two runs. */
struct average {
    double mean, se, sd;
    double lo, hi; /* the 2.5% and 97.5% quantiles, interpolated as R and NumPy do by default */
};

/* Of the values, which it reorders, and so many zeros more. Without `quantiles` those are nan. */
struct average average_of(double *values, size_t count, size_t zeros, bool quantiles);

/* How many standard deviations a value is from the mean; nan if the runs do not vary. */
double standard_score(struct average average, double value);

/* A sample that values enter and leave, in logarithmic time each. It starts empty. */
struct changing_sample;

struct changing_sample *changing_sample_of(const double *values, size_t count);
void changing_sample_free(struct changing_sample *sample);

/* Makes the sample hold values[index] so many times. */
void changing_sample_set(struct changing_sample *sample, size_t index, size_t times);
struct average changing_sample_average(struct changing_sample *sample);
