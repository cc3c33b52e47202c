/* Where one value occurs in a long array, found on all cores. */
#pragma once

#include "base/compiler.h"

struct occurrences {
    const uint32_t *values;
    uint32_t sought;
    uint64_t count;
    uint32_t *block_counts; /* for the caller to release */
};

struct occurrences find_occurrences(const uint32_t *values, size_t length, uint32_t sought);

/* The place of the one that has `earlier` others before it. */
size_t place_of_occurrence(const struct occurrences *found, uint64_t earlier);
