/* Files that people will try, and that are not text at all. */
#pragma once

#include "base/text.h"

static inline bool is_binary(struct span text)
{
    return memchr(text.start, 0, text.length) != NULL;
}

/* The format of a file that begins with `text`, with advice; NULL if it may be text. */
const char *binary_format(struct span text);
