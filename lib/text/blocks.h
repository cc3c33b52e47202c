/* Reads the rest of a source on all cores, in blocks of whole rows. */
#pragma once

#include "text/source.h"

/* Each reader's own block starts with this. */
struct row_block {
    struct span rows; /* those yet to be parsed; followed by slack, and free to be rewritten */
    bool binary;
    uint64_t lines;      /* that were parsed without a problem */
    struct text problem; /* with the line after those; empty if there is none */
};

/* Blocks start zeroed and are reused. */
struct block_reader {
    size_t block_size;
    void (*parse)(void *context, void *block); /* on any thread */
    /* In order, while the source's line is the block's first. Then its problem ends the program. */
    void (*take)(void *context, void *block);
    void (*dispose)(void *block);
    void (*finish)(void *context, void *block); /* optional; on any thread */
};

void read_blocks(struct source *source, struct dialect dialect, const struct block_reader *reader,
                 void *context);

/* Splits the first of the block's rows. False if there is none, or it has a problem in any file. */
bool peek_row(struct row_block *block, struct dialect dialect, struct row *row,
              struct field *fields, size_t room);

static inline void pass_row(struct row_block *block, const struct row *row)
{
    block->lines += row->lines;
    block->rows = span_between(row->next, span_end(block->rows));
}
