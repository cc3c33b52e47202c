/* Text input as blocks of whole rows, with a look at its beginning first. */
#pragma once

#include "io/fields.h"
#include "io/input.h"

struct source {
    struct input *input;
    const char *name;
    struct text held; /* read, and not yet handed out */
    bool ended, claimed_first, claimed_last;
    uint64_t line; /* the number of the first line that nobody has counted yet */
};

/* Refuses, by name, formats that are known not to be rows of text. */
struct source source_open(const char *path);
void source_close(struct source *source);

/* The whole lines in the next MiB, however the input arrives. Empty only at the end. */
struct span source_peek(struct source *source);

/* Drops what source_peek showed up to `place`, which is `lines` lines in. */
void source_skip(struct source *source, const char *place, uint64_t lines);

/* Starts zeroed, and can be used again. Three steps fill it, so that threads can share the work. */
struct source_block {
    struct text text;
    struct extent extent;
    bool has_quotes, last;
    struct span rows; /* within the text; may be empty */
};

/* In order. False at the end. */
bool source_claim(struct source *source, struct source_block *block);

/* On any thread. */
void source_load(const struct source *source, struct source_block *block);

/* In order; sets `rows`. One of more than MAX_LINE bytes is cut, for row_problem() to refuse. */
void source_cut(struct source *source, struct dialect dialect, struct source_block *block);

/* What is wrong with the row in any kind of file, or NULL. */
const char *row_problem(const struct row *row, bool may_be_binary);

static inline bool is_binary(struct span text)
{
    return memchr(text.start, 0, text.length) != NULL;
}

/* Reads a source a row at a time, skipping blank rows. Starts with only the first two set. */
struct row_reader {
    struct source *source;
    struct dialect dialect;
    struct source_block block;
    struct span rest;
    bool binary;
    uint64_t line;
    struct row row;
};

/* Gives comments too. Refuses a row with a problem. The fields last until the next call. */
bool next_row(struct row_reader *reader, struct field *fields, size_t room);

/* Ends the program with `file:line: message`. */
PRINTF_LIKE(3, 4)
_Noreturn void fail_at(const struct source *source, uint64_t line, const char *format, ...);
