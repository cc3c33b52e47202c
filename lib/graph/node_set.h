/* A set of nodes that threads can share. It is bits, so that ten million nodes stay in cache. */
#pragma once

#include "base/memory.h"

#include <stdatomic.h>

/* Starts zeroed. */
struct node_set {
    _Atomic uint64_t *words;
};

static inline void node_set_reserve(struct node_set *set, uint32_t nodes)
{
    RESERVE(set->words, divide_up(nodes, 64));
}

static inline bool node_set_has(struct node_set set, uint32_t node)
{
    return atomic_load_explicit(&set.words[node / 64], memory_order_relaxed) >> node % 64 & 1;
}

static inline void node_set_add(struct node_set set, uint32_t node)
{
    if (!node_set_has(set, node))
        set.words[node / 64] |= (uint64_t)1 << node % 64;
}

/* Returns whether this call removed it. */
static inline bool node_set_take(struct node_set set, uint32_t node)
{
    uint64_t bit = (uint64_t)1 << node % 64;
    return node_set_has(set, node) && atomic_fetch_and(&set.words[node / 64], ~bit) & bit;
}
