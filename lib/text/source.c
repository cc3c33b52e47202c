#include "text/source.h"

#include "base/message.h"
#include "bytes/failure_mark.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { FIRST_BYTES = 1 << 14 };

void fail_at(const struct source *source, uint64_t line, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail("%s:%" PRIu64 ": %s", source->name, line, message);
}

void end_last_line(struct text *text, size_t start)
{
    if (text->length > start && text->bytes[text->length - 1] == '\x1a') /* DOS's end of file */
        text->length--;
    if (text->length > start && !is_line_end(text->bytes[text->length - 1]))
        text_add_byte(text, '\n');
}

static void hold(struct source *source, size_t length)
{
    struct text *held = &source->held;
    if (source->ended || held->length >= length)
        return;
    source->ended = !input_read(source->input, held, length - held->length);
    if (source->ended)
        end_last_line(held, 0);
}

struct span whole_lines(struct span text, bool last)
{
    text.length -= !last && span_ends(text, "\r"); /* its \n may be still to come */
    while (text.length && !is_line_end(text.start[text.length - 1]))
        text.length--;
    return text;
}

struct span source_beginning(struct source *source)
{
    hold(source, FIRST_BYTES); /* a small input gets a small buffer */
    hold(source, MAX_LINE + 3);
    return text_span(&source->held);
}

struct span source_peek(struct source *source)
{
    struct span lines = source_beginning(source);
    lines = whole_lines(lines, source->ended);
    if (source->ended && has_failure_mark(lines)) /* before any question about the rest */
        fail("%s: " FAILURE_MARK_PROBLEM, source->name);
    if (!lines.length && source->held.length)
        fail_at(source, source->line, "%s",
                row_problem(&(struct row){.text = text_span(&source->held)}, true));
    return lines;
}

struct source source_open(const char *path)
{
    struct source source = {.input = input_open(path), .line = 1};
    source.name = input_name(source.input);
    hold(&source, FIRST_BYTES);
    const char *format = binary_format(text_span(&source.held));
    if (format)
        fail("%s: not an edge list or table: this is %s", source.name, format);
    return source;
}

void source_close(struct source *source)
{
    input_close(source->input);
    text_free(&source->held);
}

void source_skip(struct source *source, const char *place, uint64_t lines)
{
    struct span rest = span_between(place, span_end(text_span(&source->held)));
    memmove(source->held.bytes, rest.start, source->held.length = rest.length);
    source->line += lines;
}

const char *row_problem(const struct row *row, bool may_be_binary)
{
    if (may_be_binary && has_failure_mark(row->text))
        return FAILURE_MARK_PROBLEM;
    if (may_be_binary && is_binary(row->text))
        return "binary data in the text; if it is gzip, decompress the parts before joining them";
    if (row->text.length > MAX_LINE)
        return "the line is longer than the limit of 1 MiB; is this an edge list or table?";
    return row->fault ? row_fault_text(row->fault) : NULL;
}
