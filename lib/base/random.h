/*
 * Counter-based random numbers (SplitMix64). Any draw can be computed out of turn, so that loops
 * can prefetch for their future draws and threads can share a sequence.
 */
#pragma once

#include "base/compiler.h"

struct random {
    uint64_t state;
};

static const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15;

static inline uint64_t mix_bits(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* Maps 64 uniform bits to [0, bound), with a bias below bound / 2^64. */
static inline uint64_t scale_bits(uint64_t bits, uint64_t bound)
{
    return (uint64_t)((uint128)bits * bound >> 64);
}

/* The draw that comes after `skipped` others. */
static inline uint64_t random_at(struct random random, uint64_t skipped)
{
    return mix_bits(random.state + (skipped + 1) * GOLDEN_RATIO);
}

static inline uint64_t random_bits(struct random *random)
{
    return mix_bits(random->state += GOLDEN_RATIO);
}

static inline uint64_t random_below(struct random *random, uint64_t bound)
{
    return scale_bits(random_bits(random), bound);
}

/* Uniform on the open interval (0, 1). */
static inline double random_unit(struct random *random)
{
    return ((double)(random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

/* An independent sequence for part `index` of a job. */
static inline struct random random_part(struct random random, uint64_t index)
{
    return (struct random){mix_bits(random_at(random, index))};
}

/* The sequence of one operation. The salt lets one seed serve every stage of a pipeline. */
struct random random_seeded(uint64_t seed, const char *salt);
