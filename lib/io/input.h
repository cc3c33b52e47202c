/* The bytes of a file or of standard input, plain or gzipped. */
#pragma once

#include "base/text.h"

struct input;

/* NULL or "-" is standard input. */
struct input *input_open(const char *path);
void input_close(struct input *input);

const char *input_name(const struct input *input);

/* Adds `wanted` bytes to `text`. Adds fewer, and returns false, only at a sound end of input. */
bool input_read(struct input *input, struct text *text, size_t wanted);
