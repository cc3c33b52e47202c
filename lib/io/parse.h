/* Turns a block of rows into ids and times. Blocks are independent, so any thread may do it. */
#pragma once

#include "io/ids.h"
#include "io/layout.h"

struct parsed_block {

    struct id_batch ids; /* two for each event; a bipartite file's are 2 * id + side */
    uint64_t *times;     /* keys that sort as the times do, if the layout has any */
    uint64_t loops;      /* rows that name one node twice */
    uint64_t lines;      /* that were read without a problem */
    struct text problem; /* with the line after those; empty if there is none */
};

/* Names point into `rows`, which is rewritten where they have doubled quotes. */
void parse_block(const struct layout *layout, struct span rows, struct parsed_block *block);
void parsed_block_free(struct parsed_block *block);
