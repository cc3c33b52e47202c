#include "base/message.h"

#include "base/progress.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static const char *tool = "ng";
static bool notes_dropped;
static void (*failure_hooks[4])(void);
static pthread_mutex_t failing = PTHREAD_MUTEX_INITIALIZER;

void message_set_tool(const char *name)
{
    tool = name;
}

const char *message_tool(void)
{
    return tool;
}

void message_set_quiet(bool quiet)
{
    notes_dropped = quiet;
}

void on_failure(void (*clean_up)(void))
{
    size_t place = 0;
    while (place + 1 < LENGTH(failure_hooks) && failure_hooks[place] &&
           failure_hooks[place] != clean_up)
        place++;
    failure_hooks[place] = clean_up;
}

/* Messages quote the input, whose control characters must not reach a terminal. */
PRINTF_LIKE(1, 0) static void say(const char *format, va_list arguments)
{
    char text[2048];
    vsnprintf(text, sizeof text, format, arguments);
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = *c == '\t' ? ' ' : '?';
    progress_erase();
    fprintf(stderr, "%s: %s\n", tool, text);
}

PRINTF_LIKE(2, 0) static _Noreturn void leave(int status, const char *format, va_list arguments)
{
    pthread_mutex_lock(&failing);
    progress_stop();
    say(format, arguments);
    for (size_t i = LENGTH(failure_hooks); i--;)
        if (failure_hooks[i])
            failure_hooks[i]();
#ifdef NG_COVERAGE
    extern void __gcov_dump(void);
    __gcov_dump();
#endif
    _exit(status);
}

void warn_user(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!notes_dropped)
        say(format, arguments);
    va_end(arguments);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    leave(1, format, arguments);
}

void fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    leave(2, format, arguments);
}
