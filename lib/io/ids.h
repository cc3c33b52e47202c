/* Numbers the ids of a file in order of first mention. Memory follows the number of nodes. */
#pragma once

#include "base/random.h"
#include "graph/graph.h"
#include "io/labels.h"
#include "io/scan.h"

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

/* The key of a name, which must not be empty. */
static inline uint64_t id_batch_name(struct id_batch *batch, struct span name)
{
    uint64_t hash = name.length;
    size_t done = 0;
    for (; done + 8 < name.length; done += 8)
        hash = mix_bits(hash ^ load8(name.start + done));
    hash = mix_bits(hash ^ load8(name.start + done) << (8 * (done + 8 - name.length)));
    batch->names[batch->name_count] = (struct batch_name){name, (uint32_t)(hash >> 32)};
    return INTEGER_LIMIT + batch->name_count++;
}

/* Answers for most known ids, and NO_NODE for the rest. Any thread may call at any time. */
void ids_look_up(struct ids *ids, struct id_batch *batch);

/* Answers for the rest, numbering new ids. One thread at a time. Returns the number of nodes. */
uint32_t ids_admit(struct ids *ids, struct id_batch *batch);

/* Frees all but the labels. */
struct labels ids_finish(struct ids *ids);
