/* Numbers the ids of a file in order of first mention. Memory follows the number of nodes. */
#pragma once

#include "graph/graph.h"
#include "io/labels.h"

/* The ids of one block. A key from INTEGER_LIMIT up is that limit plus an index into `names`. */
struct id_batch {
    uint64_t *keys;
    uint32_t *nodes; /* the answers */
    size_t count;
    struct batch_name {
        struct span text; /* followed by slack */
        uint32_t hash;
    } * names;
    size_t name_count;
};

struct ids;

struct ids *ids_new(void);

uint64_t id_batch_name(struct id_batch *batch, struct span name);

/* Answers for the ids that are known, and NO_NODE for the rest. Any thread may call at any time. */
void ids_look_up(struct ids *ids, struct id_batch *batch);

/* Answers for the rest, numbering new ids. One thread at a time. Returns the number of nodes. */
uint32_t ids_admit(struct ids *ids, struct id_batch *batch);

/* Frees all but the labels. */
struct labels ids_finish(struct ids *ids);
