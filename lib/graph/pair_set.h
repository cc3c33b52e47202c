/* Which pairs of nodes are joined: a bit matrix if that is smaller, or else a hash table. */
#pragma once

#include "base/random.h"
#include "base/vector.h"
#include "graph/graph.h"

/*
 * A bucket is one cache line, searched without a branch. The choice of bucket stands for the low
 * bits of a pair, so an entry holds only the other 32, and few buckets overflow into a spare one.
 */
enum { BUCKET_ENTRIES = 15 };
struct pair_bucket {
    uint32_t entries[BUCKET_ENTRIES]; /* 0 for none */
    uint32_t spare;                   /* 0 for none */
};

struct pair_set {
    uint64_t *bits;
    size_t row_bits;
    struct pair_bucket *buckets, *spares;
    size_t bucket_count;
    uint32_t spare_count;
    unsigned low_bits, high_bits; /* of the smaller end */
};

double pair_set_bytes(double nodes, double pairs);
struct pair_set pair_set_for(uint32_t nodes, size_t pairs);
void pair_set_free(struct pair_set *set);

/* The pairs must be absent, and differ. */
void pair_set_add_all(struct pair_set *set, const struct edge *pairs, size_t count);

/* A row for each smaller end: those are the old nodes, and the hubs' rows stay in cache. */
static inline size_t pair_bit(const struct pair_set *set, struct edge pair)
{
    return MIN(pair.u, pair.v) * set->row_bits + MAX(pair.u, pair.v);
}

struct pair_place {
    struct pair_bucket *bucket;
    uint32_t entry;
};

/*
 * The entry is hashed to a bucket, and the low bits of the smaller end count on from there, round
 * the end of the table. So two pairs with one entry never share a bucket.
 */
static inline struct pair_place place_of(const struct pair_set *set, struct edge pair)
{
    uint64_t smaller = MIN(pair.u, pair.v), high = smaller >> set->low_bits;
    uint32_t entry = (uint32_t)((uint64_t)MAX(pair.u, pair.v) << set->high_bits | high);
    size_t index =
        scale_bits(mix_bits(entry), set->bucket_count) + (smaller - (high << set->low_bits));
    /* Within the table the difference wraps round, and is the larger. */
    return (struct pair_place){set->buckets + MIN(index, index - set->bucket_count), entry};
}

/* A bit for each place of `entry` in the bucket. */
static inline uint32_t bucket_matches(const struct pair_bucket *bucket, uint32_t entry)
{
    return matches16(bucket, entry) & ((1 << BUCKET_ENTRIES) - 1);
}

/* Moves on to the spare bucket that has `entry`, or else to the last. */
static inline uint32_t find_entry(const struct pair_set *set, struct pair_bucket **bucket,
                                  uint32_t entry)
{
    uint32_t matches = bucket_matches(*bucket, entry);
    while (UNLIKELY((*bucket)->spare) && !matches)
        matches = bucket_matches(*bucket = &set->spares[(*bucket)->spare], entry);
    return matches;
}

ALWAYS_INLINE void pair_set_prefetch(const struct pair_set *set, struct edge pair)
{
    if (set->bits)
        prefetch(&set->bits[pair_bit(set, pair) / 64]);
    else
        prefetch(place_of(set, pair).bucket);
}

/* The two ends must differ. */
ALWAYS_INLINE bool pair_set_has(const struct pair_set *set, struct edge pair)
{
    if (set->bits)
        return set->bits[pair_bit(set, pair) / 64] >> pair_bit(set, pair) % 64 & 1;
    struct pair_place place = place_of(set, pair);
    return find_entry(set, &place.bucket, place.entry);
}

/* Puts the entry in a new spare of its full bucket. */
void pair_set_overflow(struct pair_set *set, struct pair_place full);

/* The pair must be absent. */
ALWAYS_INLINE void pair_set_add(struct pair_set *set, struct edge pair)
{
    if (set->bits) {
        set->bits[pair_bit(set, pair) / 64] |= (uint64_t)1 << pair_bit(set, pair) % 64;
        return;
    }
    struct pair_place place = place_of(set, pair);
    uint32_t vacant = find_entry(set, &place.bucket, 0);
    if (UNLIKELY(!vacant))
        pair_set_overflow(set, place);
    else
        place.bucket->entries[__builtin_ctz(vacant)] = place.entry;
}

/* The pair must be present. */
ALWAYS_INLINE void pair_set_remove(struct pair_set *set, struct edge pair)
{
    if (set->bits) {
        set->bits[pair_bit(set, pair) / 64] &= ~((uint64_t)1 << pair_bit(set, pair) % 64);
        return;
    }
    struct pair_place place = place_of(set, pair);
    uint32_t matches = find_entry(set, &place.bucket, place.entry);
    place.bucket->entries[__builtin_ctz(matches)] = 0;
}
