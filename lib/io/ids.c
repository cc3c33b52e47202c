/*
 * Integers that are small for the number of nodes index an array; all other ids are hashed. An
 * entry never changes once written, so lookups run beside admissions, and lock only against growth.
 */
#include "io/ids.h"

#include "base/memory.h"
#include "base/message.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    FREE_DIRECT_IDS = 1 << 22,
    DIRECT_IDS_PER_NODE = 4,
    FIRST_SLOTS = 1 << 10,
    AHEAD = 32,
    GROUP = 256
};

/* Entries hold 1 + the node, so that an empty one reads as NO_NODE. */
struct slot {
    uint64_t key;
    uint32_t hash;
    _Atomic uint32_t entry;
};

struct ids {
    pthread_rwlock_t growth;
    _Atomic uint32_t *direct;
    size_t direct_size;
    struct slot *slots;
    size_t slot_count;
    const char *names; /* the labels' own, copied here for the lookups */
    char apart[64];    /* what follows changes with every new node */
    struct labels labels;
    _Atomic uint32_t in_order; /* so many first ids are their own numbers, and need no table */
    size_t hashed, key_room;
    uint32_t nodes;
};

struct ids *ids_new(void)
{
    struct ids *ids = allocate(1, sizeof *ids);
    pthread_rwlock_init(&ids->growth, NULL);
    NEW(ids->slots, ids->slot_count = FIRST_SLOTS);
    return ids;
}

static inline uint32_t hash_of(const struct id_batch *batch, uint64_t key)
{
    return is_name_key(key) ? batch->names[key - INTEGER_LIMIT].hash
                            : (uint32_t)(mix_bits(key) >> 32);
}

static inline struct slot *home_slot(const struct ids *ids, uint32_t hash)
{
    return ids->slots + scale_bits((uint64_t)hash << 32, ids->slot_count);
}

static inline struct slot *next_slot(const struct ids *ids, struct slot *slot)
{
    return slot + 1 == ids->slots + ids->slot_count ? ids->slots : slot + 1;
}

static inline uint32_t node_in(_Atomic uint32_t *entry)
{
    return atomic_load_explicit(entry, memory_order_acquire) - 1;
}

static inline void set_node(_Atomic uint32_t *entry, uint32_t node)
{
    atomic_store_explicit(entry, node + 1, memory_order_release);
}

static inline bool holds(const struct ids *ids, const struct slot *slot,
                         const struct id_batch *batch, uint64_t key)
{
    return is_name_key(key) && is_name_key(slot->key)
               ? same_text(name_at(ids->names, slot->key), batch->names[key - INTEGER_LIMIT].text)
               : slot->key == key;
}

static inline uint32_t find_hashed(const struct ids *ids, const struct id_batch *batch,
                                   uint64_t key)
{
    uint32_t hash = hash_of(batch, key);
    struct slot *slot = home_slot(ids, hash);
    while (node_in(&slot->entry) != NO_NODE &&
           !(slot->hash == hash && holds(ids, slot, batch, key)))
        slot = next_slot(ids, slot);
    return node_in(&slot->entry);
}

/* Whether the row before has the same key in this place, and so will have the answer. */
static inline bool follows_itself(const struct id_batch *batch, size_t i)
{
    return i >= 2 && batch->keys[i] == batch->keys[i - 2];
}

static void insert_hashed(struct ids *ids, uint64_t key, uint32_t hash, uint32_t node)
{
    struct slot *slot = home_slot(ids, hash);
    while (node_in(&slot->entry) != NO_NODE)
        slot = next_slot(ids, slot);
    slot->key = key;
    slot->hash = hash;
    set_node(&slot->entry, node);
    ids->hashed++;
}

ALWAYS_INLINE void prefetch_slot(const struct ids *ids, const struct id_batch *batch, size_t i)
{
    prefetch(home_slot(ids, hash_of(batch, batch->keys[MIN(i, batch->count - 1)])));
}

/* The first slot with the same hash, which is nearly always the right one; NULL if there is none.
 */
static inline struct slot *likely_slot(const struct ids *ids, uint32_t hash)
{
    for (struct slot *slot = home_slot(ids, hash); node_in(&slot->entry) != NO_NODE;
         slot = next_slot(ids, slot))
        if (slot->hash == hash)
            return slot;
    return NULL;
}

/* In passes, so that the slots arrive from memory together, and then the names do. */
static void look_up_hashed(const struct ids *ids, const struct id_batch *batch,
                           const size_t *places, size_t count)
{
    struct slot *slots[GROUP];
    for (size_t i = 0; i < count; i++) {
        slots[i] = likely_slot(ids, hash_of(batch, batch->keys[places[i]]));
        if (slots[i] && is_name_key(slots[i]->key)) {
            const char *record = ids->names + (slots[i]->key - INTEGER_LIMIT);
            prefetch(record);
            prefetch(record + 19); /* it may straddle two lines */
        }
    }
    for (size_t i = 0; i < count; i++)
        if (slots[i] && holds(ids, slots[i], batch, batch->keys[places[i]]))
            batch->nodes[places[i]] = node_in(&slots[i]->entry);
}

WIDE_VECTORS void ids_look_up(struct ids *ids, struct id_batch *batch)
{
    const uint64_t *keys = batch->keys;
    uint32_t *nodes = batch->nodes;
    pthread_rwlock_rdlock(&ids->growth);
    _Atomic uint32_t *direct = ids->direct;
    size_t in_order = ids->in_order, direct_size = ids->direct_size, places[GROUP], waiting = 0;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        if (keys[i] < in_order) {
            nodes[i] = (uint32_t)keys[i];
        } else if (keys[i] < direct_size) {
            nodes[i] = node_in(&direct[keys[i]]);
        } else {
            nodes[i] = NO_NODE;
            prefetch_slot(ids, batch, i);
            places[waiting] = i;
            waiting += !follows_itself(batch, i);
            if (waiting == GROUP) {
                look_up_hashed(ids, batch, places, waiting);
                waiting = 0;
            }
        }
    }
    look_up_hashed(ids, batch, places, waiting);
    pthread_rwlock_unlock(&ids->growth);
}

/* Integers that the array now reaches move there. */
static void grow_tables(struct ids *ids, size_t direct_size, size_t slot_count)
{
    pthread_rwlock_wrlock(&ids->growth);
    struct slot *old = ids->slots, *old_end = old + ids->slot_count;
    if (direct_size > ids->direct_size)
        RESIZE(ids->direct, ids->direct_size = direct_size);
    NEW(ids->slots, ids->slot_count = slot_count);
    ids->hashed = 0;
    for (struct slot *slot = old; slot < old_end; slot++) {
        uint32_t node = node_in(&slot->entry);
        if (node != NO_NODE && slot->key < direct_size)
            set_node(&ids->direct[slot->key], node);
        else if (node != NO_NODE)
            insert_hashed(ids, slot->key, slot->hash, node);
    }
    release(old);
    pthread_rwlock_unlock(&ids->growth);
}

static uint64_t store_name(struct ids *ids, struct span name)
{
    struct text *names = &ids->labels.names;
    uint32_t length = (uint32_t)name.length;
    /* Lookups compare whole words, and must not touch the record that is being written. */
    size_t record = sizeof length + 8 * divide_up(length, 8);
    if (names->length + record + TEXT_SLACK > names->capacity) {
        pthread_rwlock_wrlock(&ids->growth);
        text_grow(names, record);
        ids->names = names->bytes;
        pthread_rwlock_unlock(&ids->growth);
    }
    uint64_t key = INTEGER_LIMIT + names->length;
    text_add(names, (struct span){(const char *)&length, sizeof length});
    text_add(names, name);
    names->length = key - INTEGER_LIMIT + record;
    return key;
}

static inline uint32_t new_node(struct ids *ids, uint64_t key)
{
    if (UNLIKELY(ids->nodes == ids->key_room)) {
        if (ids->nodes == MAX_NODES)
            fail("the graph has more than the limit of %u nodes", MAX_NODES);
        RESIZE(ids->labels.keys, ids->key_room = MIN(ids->key_room * 3 / 2 + 1024, MAX_NODES));
    }
    ids->labels.keys[ids->nodes] = key;
    return ids->nodes++;
}

static uint32_t admit_hashed(struct ids *ids, const struct id_batch *batch, uint64_t key)
{
    uint32_t node = find_hashed(ids, batch, key);
    if (node != NO_NODE)
        return node;
    if (ids->hashed >= ids->slot_count / 8 * 5)
        grow_tables(ids, ids->direct_size, 2 * ids->slot_count);
    uint64_t stored =
        is_name_key(key) ? store_name(ids, batch->names[key - INTEGER_LIMIT].text) : key;
    node = new_node(ids, stored);
    insert_hashed(ids, stored, hash_of(batch, key), node);
    return node;
}

static inline uint32_t admit(struct ids *ids, const struct id_batch *batch, size_t i)
{
    uint64_t key = batch->keys[i];
    if (UNLIKELY(key >= ids->direct_size)) {
        if (follows_itself(batch, i))
            return batch->nodes[i - 2];
        prefetch_slot(ids, batch, i + AHEAD);
        if (key >= FREE_DIRECT_IDS + DIRECT_IDS_PER_NODE * (uint64_t)ids->nodes)
            return admit_hashed(ids, batch, key);
        grow_tables(ids, (size_t)1 << bit_width(key), ids->slot_count);
    }
    uint32_t node = node_in(&ids->direct[key]);
    if (node == NO_NODE)
        set_node(&ids->direct[key], node = new_node(ids, key));
    return node;
}

uint32_t ids_admit(struct ids *ids, struct id_batch *batch)
{
    uint32_t *nodes = batch->nodes;
    for (size_t i = 0, count = batch->count; i < count; i++)
        if (nodes[i] == NO_NODE)
            nodes[i] = admit(ids, batch, i);
    uint32_t in_order = ids->in_order;
    while (in_order < ids->nodes && ids->labels.keys[in_order] == in_order)
        in_order++;
    ids->in_order = in_order;
    return ids->nodes;
}

struct labels ids_finish(struct ids *ids)
{
    struct labels labels = ids->labels;
    pthread_rwlock_destroy(&ids->growth);
    release(ids->direct);
    release(ids->slots);
    release(ids);
    return labels;
}
