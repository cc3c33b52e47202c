/* A hash table from ids to nodes, which may be searched while one thread adds to it. */
#pragma once

#include "stream/ids.h"

#include <stdatomic.h>

/* An integer is its own word. A name's word is its key, with some of its hash in the idle bits. */
struct id_slot {
    uint64_t word __attribute__((packed));
    _Atomic uint32_t entry; /* 1 + the node, so that an empty one reads as NO_NODE */
};

enum { PLACE_BITS = 44 }; /* of a name in the labels; the bits above are idle */

static const uint64_t NAME_TAG = INTEGER_LIMIT - ((uint64_t)1 << PLACE_BITS);

struct id_table {
    struct id_slot *slots;
    size_t size;
};

static inline uint32_t node_in(_Atomic uint32_t *entry)
{
    return atomic_load_explicit(entry, memory_order_acquire) - 1;
}

static inline void set_node(_Atomic uint32_t *entry, uint32_t node)
{
    atomic_store_explicit(entry, node + 1, memory_order_release);
}

static inline uint64_t word_of(uint64_t key, uint64_t hash)
{
    return is_name_key(key) ? key | (hash << PLACE_BITS & NAME_TAG) : key;
}

static inline struct id_slot *home_slot(struct id_table table, uint64_t hash)
{
    return table.slots + scale_bits(hash, table.size);
}

static inline struct id_slot *next_slot(struct id_table table, struct id_slot *slot)
{
    return slot + 1 == table.slots + table.size ? table.slots : slot + 1;
}

/* From `slot` on, the first with this integer, or with a name that is likely this one; or NULL. */
static inline struct id_slot *likely_slot(struct id_table table, struct id_slot *slot,
                                          uint64_t word)
{
    uint64_t compared = is_name_key(word) ? INTEGER_LIMIT | NAME_TAG : UINT64_MAX;
    for (; node_in(&slot->entry) != NO_NODE; slot = next_slot(table, slot))
        if (!((slot->word ^ word) & compared))
            return slot;
    return NULL;
}

/* The id must be absent. */
static inline void id_table_add(struct id_table table, uint64_t key, uint64_t hash, uint32_t node)
{
    struct id_slot *slot = home_slot(table, hash);
    while (node_in(&slot->entry) != NO_NODE)
        slot = next_slot(table, slot);
    slot->word = word_of(key, hash);
    set_node(&slot->entry, node);
}

/* The same for many threads at once, while none searches. */
static inline void id_table_fill(struct id_table table, uint64_t key, uint64_t hash, uint32_t node)
{
    struct id_slot *slot = home_slot(table, hash);
    while (node_in(&slot->entry) != NO_NODE ||
           !atomic_compare_exchange_strong(&slot->entry, &(uint32_t){0}, node + 1))
        slot = next_slot(table, slot);
    slot->word = word_of(key, hash);
}
