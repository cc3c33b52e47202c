#include "io/source.h"

#include "base/message.h"
#include "io/foreign.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { BLOCK_BYTES = 1 << 18, FIRST_BYTES = 1 << 14 };

void fail_at(const struct source *source, uint64_t line, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail("%s:%" PRIu64 ": %s", source->name, line, message);
}

static void end_input(struct source *source, struct text *text)
{
    source->ended = true;
    if (text->length && text->bytes[text->length - 1] == '\x1a') /* DOS's end of file */
        text->length--;
    if (text->length && !is_line_end(text->bytes[text->length - 1]))
        text_add_byte(text, '\n');
}

static void fill(struct source *source, struct text *text, size_t length)
{
    if (!source->ended && text->length < length &&
        !input_read(source->input, text, length - text->length))
        end_input(source, text);
}

/* A CR at the very end may be half of a CRLF. */
static size_t whole_lines(const struct source *source, const struct text *text)
{
    size_t length = text->length - (!source->ended && text->bytes[text->length - 1] == '\r');
    while (length && !is_line_end(text->bytes[length - 1]))
        length--;
    return length;
}

struct span source_peek(struct source *source)
{
    fill(source, &source->held, FIRST_BYTES); /* a small input gets a small buffer */
    fill(source, &source->held, MAX_LINE + 3);
    size_t length = whole_lines(source, &source->held);
    if (!length && source->held.length)
        fail_at(source, source->line, "%s",
                row_problem(&(struct row){.text = text_span(&source->held)}, true));
    return (struct span){source->held.bytes, length};
}

struct source source_open(const char *path)
{
    struct source source = {.input = input_open(path), .line = 1};
    source.name = input_name(source.input);
    fill(&source, &source.held, FIRST_BYTES);
    const char *format = foreign_format(text_span(&source.held));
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

/* Only a quote can make a line end something other than the end of a row. */
static size_t whole_rows(const struct source *source, struct dialect dialect,
                         const struct text *text)
{
    const char *start = text->bytes, *end = start + whole_lines(source, text);
    if (source->ended || !memchr(start, '"', (size_t)(end - start)))
        return (size_t)(end - start);
    const char *at = start;
    for (struct row row;
         at < end && (row = split_row(dialect, at, end, NULL, 0)).fault != ROW_OPEN_QUOTE;)
        at = row.next;
    return (size_t)(at - start);
}

bool source_next_block(struct source *source, struct dialect dialect, struct text *block)
{
    block->length = 0;
    text_add(block, text_span(&source->held));
    size_t length;
    for (size_t wanted = BLOCK_BYTES;; wanted = block->length + BLOCK_BYTES) {
        fill(source, block, wanted);
        length = whole_rows(source, dialect, block);
        if (length || source->ended)
            break;
        if (block->length > MAX_LINE + 2)
            end_input(source, block);
    }
    source->held.length = 0;
    text_add(&source->held, span_from(text_span(block), length));
    block->length = length;
    return length > 0;
}

const char *row_problem(const struct row *row, bool may_be_binary)
{
    if (may_be_binary && is_binary(row->text))
        return "binary data in the text; if it is gzip, decompress the parts before joining them";
    if (row->text.length > MAX_LINE)
        return "the line is longer than the limit of 1 MiB; is this an edge list or table?";
    return row->fault ? row_fault_text(row->fault) : NULL;
}

bool next_row(struct row_reader *reader, struct field *fields, size_t room)
{
    do {
        if (!reader->at || reader->at == span_end(text_span(&reader->block))) {
            reader->at = NULL;
            if (!source_next_block(reader->source, reader->dialect, &reader->block)) {
                text_free(&reader->block);
                return false;
            }
            reader->at = reader->block.bytes;
            reader->binary = is_binary(text_span(&reader->block));
        }
        reader->row = split_row(reader->dialect, reader->at, span_end(text_span(&reader->block)),
                                fields, room);
        reader->at = reader->row.next;
        reader->line = reader->source->line;
        reader->source->line += reader->row.lines;
        const char *problem = row_problem(&reader->row, reader->binary);
        if (problem)
            fail_at(reader->source, reader->line, "%s", problem);
    } while (!reader->row.width && !reader->row.comment);
    return true;
}
