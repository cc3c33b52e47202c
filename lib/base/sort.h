/* Stable sorting in linear time. */
#pragma once

#include "base/compiler.h"

#include <string.h>

struct keyed {
    uint64_t key, value;
};

/* Sorts an allocated array by key on all cores. The result replaces the array. */
struct keyed *sort_keyed(struct keyed *items, size_t count);

/* For each item, its place in the order of falling `keys`. Costs O(count + largest key). */
uint32_t *rank_descending(const uint32_t *keys, uint32_t count);

/* A key that sorts as the number does. */
static inline uint64_t real_to_key(double real)
{
    uint64_t bits;
    real += 0; /* turns -0 into 0 */
    memcpy(&bits, &real, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}

static inline double key_to_real(uint64_t key)
{
    double real;
    key = key >> 63 ? key ^ (uint64_t)1 << 63 : ~key;
    memcpy(&real, &key, sizeof real);
    return real;
}
