/* One-line messages on standard error, and the exits that follow them. Safe from any thread. */
#pragma once

#include "base/compiler.h"

void message_set_tool(const char *name);
const char *message_tool(void);
void message_set_quiet(bool quiet);

/* Something the user must see, such as the seed that was drawn. */
PRINTF_LIKE(1, 2) void warn_user(const char *format, ...);

/* Something that was inferred; --quiet drops it. */
PRINTF_LIKE(1, 2) void note(const char *format, ...);

/* Bad data or I/O: status 1. */
PRINTF_LIKE(1, 2) _Noreturn void fail(const char *format, ...);

/* Bad usage: status 2. */
PRINTF_LIKE(1, 2) _Noreturn void fail_usage(const char *format, ...);

/*
 * Adds something to run before a failure exits; there is room for four. Exit handlers would not do:
 * other threads may still be working.
 */
void on_failure(void (*clean_up)(void));
