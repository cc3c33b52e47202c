/* Which pairs of nodes are joined: a bit matrix if that is smaller, or else a hash table. */
#pragma once

#include "base/random.h"
#include "graph/graph.h"

/*
 * A hash bucket is one cache line, searched without a branch. `passed` counts the pairs that found
 * it full and went on to the next, so that a search knows when to stop and removal moves nothing.
 */
enum { BUCKET_PAIRS = 7 };
struct pair_bucket {
    uint64_t keys[BUCKET_PAIRS];
    uint32_t used, passed;
};

struct pair_set {
    uint64_t *bits;
    size_t row_bits;
    struct pair_bucket *buckets;
    size_t bucket_count;
};

double pair_set_bytes(double nodes, double pairs);
struct pair_set pair_set_for(uint32_t nodes, size_t pairs);
void pair_set_free(struct pair_set *set);

/* A row for each smaller end: those are the old nodes, and the hubs' rows stay in cache. */
static inline size_t pair_bit(const struct pair_set *set, struct edge pair)
{
    return MIN(pair.u, pair.v) * set->row_bits + MAX(pair.u, pair.v);
}

static inline struct pair_bucket *home_bucket(const struct pair_set *set, uint64_t key)
{
    return set->buckets + scale_bits(mix_bits(key), set->bucket_count);
}

static inline struct pair_bucket *next_bucket(const struct pair_set *set,
                                              struct pair_bucket *bucket)
{
    return bucket + 1 == set->buckets + set->bucket_count ? set->buckets : bucket + 1;
}

/* A bit for the place of `key` in the bucket, or 0. */
static inline unsigned bucket_match(const struct pair_bucket *bucket, uint64_t key)
{
    unsigned match = 0;
#pragma GCC unroll 7
    for (unsigned i = 0; i < BUCKET_PAIRS; i++)
        match |= (unsigned)(bucket->keys[i] == key) << i;
    return match;
}

ALWAYS_INLINE void pair_set_prefetch(const struct pair_set *set, struct edge pair)
{
    if (set->bits)
        prefetch(&set->bits[pair_bit(set, pair) / 64]);
    else
        prefetch(home_bucket(set, pair_key(pair)));
}

/* The two ends must differ. */
static inline bool pair_set_has(const struct pair_set *set, struct edge pair)
{
    if (set->bits)
        return set->bits[pair_bit(set, pair) / 64] >> pair_bit(set, pair) % 64 & 1;
    uint64_t key = pair_key(pair);
    struct pair_bucket *bucket = home_bucket(set, key);
    for (size_t left = set->bucket_count; !bucket_match(bucket, key); left--) {
        if (!bucket->passed || !left)
            return false;
        bucket = next_bucket(set, bucket);
    }
    return true;
}

/* The pair must be absent. */
static inline void pair_set_add(const struct pair_set *set, struct edge pair)
{
    if (set->bits) {
        set->bits[pair_bit(set, pair) / 64] |= (uint64_t)1 << pair_bit(set, pair) % 64;
        return;
    }
    struct pair_bucket *bucket = home_bucket(set, pair_key(pair));
    for (; bucket->used == BUCKET_PAIRS; bucket = next_bucket(set, bucket))
        bucket->passed++;
    bucket->keys[bucket->used++] = pair_key(pair);
}

/* The pair must be present. */
static inline void pair_set_remove(const struct pair_set *set, struct edge pair)
{
    if (set->bits) {
        set->bits[pair_bit(set, pair) / 64] &= ~((uint64_t)1 << pair_bit(set, pair) % 64);
        return;
    }
    struct pair_bucket *bucket = home_bucket(set, pair_key(pair));
    unsigned match;
    for (; !(match = bucket_match(bucket, pair_key(pair))); bucket = next_bucket(set, bucket))
        bucket->passed--;
    bucket->keys[__builtin_ctz(match)] = bucket->keys[--bucket->used];
    bucket->keys[bucket->used] = 0;
}
