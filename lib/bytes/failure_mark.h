/* The line that ends the output of a tool that failed after writing. No reader accepts a NUL. */
#pragma once

#include "base/text.h"

#define FAILURE_MARK "\0ng: the tool that wrote this failed, and its output is incomplete\n"

/* What a reader says on meeting it. */
#define FAILURE_MARK_PROBLEM "the tool that wrote this failed midway, so the input is incomplete"

/* With or without its line end. */
static inline bool has_failure_mark(struct span text)
{
    return memmem(text.start, text.length, FAILURE_MARK, sizeof FAILURE_MARK - 2) != NULL;
}
