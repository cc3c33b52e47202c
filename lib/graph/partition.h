/*
 * Deals edges into buckets that fit a cache, keeping their order, on all cores. Working on one
 * bucket at a time is what turns random access to memory into sequential access.
 */
#pragma once

#include "graph/graph.h"

enum { MAX_BUCKET_BITS = 12, DEAL_BATCH = 1024 };

/* What items [first, first + count) deal out: at most DEAL_BATCH edges, and a bucket for each. */
struct hand {
    size_t first, count;
    struct edge edges[DEAL_BATCH];
    uint16_t buckets[DEAL_BATCH];
};

/* Fills the hand and returns its number of edges. It is asked twice, and must answer the same. */
typedef size_t dealer(const void *context, struct hand *hand);

struct partition {
    size_t buckets;
    struct edge *edges;
    size_t *starts;      /* bucket b is edges[starts[b], starts[b + 1]) */
    size_t grain;        /* items dealt by each task */
    size_t *task_starts; /* [task * buckets + b]: where that task's edges begin in bucket b */
};

/* The log2 of a number of buckets that suits so many edges. */
unsigned bucket_bits_for(size_t edges);

struct partition partition_edges(size_t items, size_t buckets, dealer *deal, const void *context);
void partition_free(struct partition *partition);
