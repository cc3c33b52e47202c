/* A tool's text, formatted and gzipped on all cores. The bytes never depend on their number. */
#pragma once

#include "base/text.h"

void output_open(const char *path, bool gzip);
void output_close(void);

/* On a terminal, holds all text until the end and aligns its tab-separated columns. */
void output_align_columns(void);

/* The place for small pieces of text, which wait for output_close() or output_chunks(). */
struct text *output_text(void);

/* Part of a long output. */
struct chunk {
    size_t first, count;
    void *items; /* the producer's own array, if it needs one */
};

struct chunk_source {
    bool (*produce)(void *context, struct chunk *chunk); /* in order; false at the end */
    void (*format)(void *context, const struct chunk *chunk, struct text *text); /* in parallel */
    void *context;
    size_t total; /* of items; with no `produce`, they are cut into even chunks */
};

enum { CHUNK_ITEMS = 1 << 15 };

void output_chunks(struct chunk_source source);
