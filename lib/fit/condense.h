/* A short stand-in for a long tail, for summing smooth functions over it many times. */
#pragma once

#include "fit/distribution.h"

/*
 * The values within each `width` of ln x become two, which have their count and their mean and
 * variance of ln x. The error in a sum is of the third order in the width. A short tail is kept
 * whole.
 */
struct tails condense_tail(const struct tail_point *first, const struct tail_point *end,
                           double width);
