/* The bytes of a file or of standard input, plain or gzipped. UTF-16 comes out as UTF-8. */
#pragma once

#include "base/text.h"

struct input;

/* NULL or "-" is standard input. */
struct input *input_open(const char *path);
void input_close(struct input *input);

const char *input_name(const struct input *input);

/* Adds `wanted` bytes to `text`. Adds fewer, and returns false, only at a sound end of input. */
bool input_read(struct input *input, struct text *text, size_t wanted);

/* The last that input_read() has added. */
char input_last_byte(const struct input *input);

/* Bytes of a file that were passed over, for any thread to fetch. */
struct extent {
    uint64_t start;
    size_t length;
};

/* Passes over `wanted` bytes if a plain file has that many more, or else over none. */
struct extent input_pass_over(struct input *input, size_t wanted);
void input_fetch(const struct input *input, struct extent extent, struct text *text);
