/* Text input, with a look at its beginning before it is read. */
#pragma once

#include "bytes/input.h"
#include "text/binary.h"
#include "text/fields.h"

struct source {
    struct input *input;
    const char *name;
    struct text held; /* read, and not yet handed out */
    bool ended;
    uint64_t line; /* the number of the first line that nobody has counted yet */
};

/* Refuses, by name, formats that are known not to be text. */
struct source source_open(const char *path);
void source_close(struct source *source);

/* The next MiB, however the input arrives; and the whole lines in it. Empty only at the end. */
struct span source_beginning(struct source *source);
struct span source_peek(struct source *source);

/* Drops what source_peek showed up to `place`, which is `lines` lines in. */
void source_skip(struct source *source, const char *place, uint64_t lines);

/* Up to the last line end. Unless the text is the `last`, a final CR may be half of a CRLF. */
struct span whole_lines(struct span text, bool last);

/* Makes sure that the input's last text, from `start` on, is whole lines. */
void end_last_line(struct text *text, size_t start);

/* What is wrong with the row in any kind of file, or NULL. */
const char *row_problem(const struct row *row, bool may_be_binary);

/* Ends the program with `file:line: message`. */
PRINTF_LIKE(3, 4)
_Noreturn void fail_at(const struct source *source, uint64_t line, const char *format, ...);
