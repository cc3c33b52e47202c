/* The exponent of preferential attachment: nodes are chosen in proportion to degree^alpha. */
#pragma once

#include "attach/replay.h"

/* With a larger standard error, an exponent says nothing. */
static const double LARGEST_ALPHA_ERROR = 1;

/* NAN where the choices are too few or too even, or no alpha in the range of powers.h fits best. */
struct exponent {
    uint64_t choices;
    double alpha, error;
};

/* By maximum likelihood over the replay's range, in a few passes. */
struct exponent exponent_of(struct replay *replay);
