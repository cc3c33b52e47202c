#include "base/text.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

bool span_has_any(struct span span, const char *bytes)
{
    for (; *bytes; bytes++)
        if (memchr(span.start, *bytes, span.length))
            return true;
    return false;
}

bool span_contains(struct span span, const char *string)
{
    return memmem(span.start, span.length, string, strlen(string)) != NULL;
}

bool span_next(struct span *rest, char separator, struct span *part)
{
    if (!rest->start)
        return false;
    const char *cut = memchr(rest->start, separator, rest->length);
    *part = cut ? span_between(rest->start, cut) : *rest;
    *rest = cut ? span_from(*rest, part->length + 1) : (struct span){0};
    return true;
}

bool span_among(struct span word, const char *words)
{
    for (struct span rest = span_of(words), candidate; span_next(&rest, ' ', &candidate);)
        if (span_equal(candidate, word))
            return true;
    return false;
}

void text_grow(struct text *text, size_t more)
{
    text->capacity = text->length + text->length / 2 + more + more / 8 + TEXT_SLACK;
    RESIZE(text->bytes, text->capacity);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(text_room(text, 0), TEXT_SLACK, format, arguments);
    va_end(arguments);
    if (length >= TEXT_SLACK) {
        va_start(arguments, format);
        vsnprintf(text_room(text, length), length + 1, format, arguments);
        va_end(arguments);
    }
    text->length += length;
}

void text_add_quoted(struct text *text, struct span span, char quote)
{
    char *out = text_room(text, 2 * span.length + 2);
    *out++ = quote;
    for (size_t i = 0; i < span.length; i++) {
        if (span.start[i] == quote)
            *out++ = quote;
        *out++ = span.start[i];
    }
    *out++ = quote;
    text_end_at(text, out);
}

void text_free(struct text *text)
{
    release(text->bytes);
    *text = (struct text){0};
}

bool has_extension(const char *path, const char *extensions)
{
    size_t length = strlen(path) - (span_ends(span_of(path), ".gz") ? 3 : 0);
    for (struct span rest = span_of(extensions), word; span_next(&rest, ' ', &word);)
        if (length > word.length && path[length - word.length - 1] == '.' &&
            strncasecmp(path + length - word.length, word.start, word.length) == 0)
            return true;
    return false;
}
