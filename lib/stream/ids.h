/* Numbers the ids of a file in order of first mention. Memory follows the number of nodes. */
#pragma once

#include "base/random.h"
#include "graph/graph.h"
#include "stream/labels.h"
#include "text/scan.h"

/* The ids of one block. A key from INTEGER_LIMIT up is that limit plus an index into `names`. */
struct id_batch {
    uint64_t *keys;
    size_t count;
    struct batch_name {
        struct span text; /* followed by slack */
        uint64_t hash;
    } * names;
    size_t name_count;
    uint32_t *nodes;   /* the answers */
    uint32_t *unknown; /* the places that the lookup left open */
    size_t unknown_count;
    /* Or else each key is taken for its own number, which holds after `assumed` nodes in order. */
    bool guessed;
    uint64_t assumed, reached;
};

void id_batch_free(struct id_batch *batch);

struct ids;

/* Without `keep_keys`, the labels have none if every id is its node's number. */
struct ids *ids_new(bool keep_keys);

/* The key of a name, which must not be empty. */
static inline uint64_t id_batch_name(struct id_batch *batch, struct span name)
{
    batch->names[batch->name_count] = (struct batch_name){name, hash_name(name)};
    return INTEGER_LIMIT + batch->name_count++;
}

/* The first of three steps: finds the known ids. Any thread may call at any time. */
void ids_look_up(struct ids *ids, struct id_batch *batch);

/* Numbers the new ids, one batch at a time and in order. Returns the number of nodes. */
uint32_t ids_admit(struct ids *ids, struct id_batch *batch);

/* Gives the last answers, for keys that repeat the row before. On any thread. */
void id_batch_complete(struct id_batch *batch);

/* Frees all but the labels. */
struct labels ids_finish(struct ids *ids);
