/*
 * Deals edges into buckets that fit a cache, keeping their order, on all cores. Working on one
 * bucket at a time is what turns random access to memory into sequential access.
 *
 * Each stretch of the edges is sorted by bucket on its own, so that it can stay where it is. A
 * bucket is then a pile in every stretch.
 */
#pragma once

#include "graph/graph.h"

/* What items [first, first + count) deal out: at most `count` edges, and a bucket for each. */
struct hand {
    size_t first, count;
    struct edge *edges;
    uint16_t *buckets;
};

/* Fills the hand and returns its number of edges. */
typedef size_t dealer(const void *context, struct hand hand);

struct partition {
    struct edge *edges;
    size_t buckets, stretches;
    size_t grain;          /* items in a stretch */
    uint32_t *pile_starts; /* for each stretch, buckets + 1 places within it */
};

/* The log2 of a number of buckets that suits so many edges. */
unsigned bucket_bits_for(size_t edges);

/* `room` takes the edges, and may be the array that the items are dealt from. */
struct partition partition_edges(struct edge *room, size_t items, size_t buckets, dealer *deal,
                                 const void *context);

/* How many edges the earlier buckets hold. */
size_t bucket_start(const struct partition *partition, size_t bucket);

/* Buckets for one task: their piles are neighbours, and share pages and cache lines. */
static inline size_t bucket_grain(const struct partition *partition)
{
    return divide_up(partition->buckets, 512);
}

static inline const uint32_t *pile_starts(const struct partition *partition, size_t stretch)
{
    return partition->pile_starts + stretch * (partition->buckets + 1);
}

struct pile {
    struct edge *first, *end;
};

/* Also fetches a later pile of the bucket. */
ALWAYS_INLINE struct pile pile_of(const struct partition *partition, size_t bucket, size_t stretch)
{
    enum { AHEAD = 3, LINES = 10 };
    size_t later = MIN(stretch + AHEAD, partition->stretches - 1);
    const uint32_t *own = pile_starts(partition, stretch) + bucket,
                   *coming = pile_starts(partition, later) + bucket;
    for (size_t line = 0; line < LINES; line++)
        prefetch(partition->edges + later * partition->grain +
                 MIN(coming[0] + 8 * line, coming[1]));
    struct edge *edges = partition->edges + stretch * partition->grain;
    return (struct pile){edges + own[0], edges + own[1]};
}
