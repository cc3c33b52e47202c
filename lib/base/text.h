/* Spans of bytes, and buffers that grow. Neither ends in NUL unless it says so. */
#pragma once

#include "base/compiler.h"

#include <string.h>

struct span {
    const char *start;
    size_t length;
};

/* For printf's %.*s, cut to what a message can show. */
#define SHOW(span) (int)MIN((span).length, 60), (span).start

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline struct span span_from(struct span span, size_t offset)
{
    return (struct span){span.start + offset, span.length - offset};
}

static inline const char *span_end(struct span span)
{
    return span.start + span.length;
}

static inline bool span_equal(struct span a, struct span b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static inline bool span_is(struct span span, const char *string)
{
    return span_equal(span, span_of(string));
}

static inline bool span_starts(struct span span, const char *prefix)
{
    return span.length >= strlen(prefix) && memcmp(span.start, prefix, strlen(prefix)) == 0;
}

static inline bool span_ends(struct span span, const char *suffix)
{
    return span.length >= strlen(suffix) &&
           span_is(span_from(span, span.length - strlen(suffix)), suffix);
}

bool span_has_any(struct span span, const char *bytes);
bool span_contains(struct span span, const char *string);

/* Cuts the text before the first `separator` from `rest`. False once nothing is left. */
bool span_next(struct span *rest, char separator, struct span *part);

/* Whether `word` is one of the blank-separated `words`. */
bool span_among(struct span word, const char *words);

/* Bytes that may be read or overwritten past a buffer's end, by code that moves whole vectors. */
enum { TEXT_SLACK = 64 };

struct text {
    char *bytes;
    size_t length, capacity;
};

void text_grow(struct text *text, size_t more);

/* Returns the end of the text, with room for `more` bytes and the slack. */
static inline char *text_room(struct text *text, size_t more)
{
    if (UNLIKELY(text->length + more + TEXT_SLACK > text->capacity))
        text_grow(text, more);
    return text->bytes + text->length;
}

static inline void text_end_at(struct text *text, const char *end)
{
    text->length = (size_t)(end - text->bytes);
}

static inline void text_add(struct text *text, struct span span)
{
    memcpy(text_room(text, span.length), span.start, span.length);
    text->length += span.length;
}

static inline void text_add_string(struct text *text, const char *string)
{
    text_add(text, span_of(string));
}

static inline void text_add_byte(struct text *text, char byte)
{
    *text_room(text, 1) = byte;
    text->length++;
}

static inline struct span text_span(const struct text *text)
{
    return (struct span){text->bytes ? text->bytes : "", text->length};
}

/* Leaves a NUL after the text. */
PRINTF_LIKE(2, 3) void text_printf(struct text *text, const char *format, ...);

/* Adds `span` between two `quote`s, doubling those inside. */
void text_add_quoted(struct text *text, struct span span, char quote);

void text_free(struct text *text);

/* Whether the path, less any .gz, has one of the blank-separated extensions, in any case. */
bool has_extension(const char *path, const char *extensions);
