#include "io/source.h"

#include "base/message.h"
#include "io/foreign.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { BLOCK_BYTES = 1 << 18, FIRST_BYTES = 1 << 14 };

/* Before a block's own bytes, for the unfinished row of the block before. */
enum { HEADROOM = 1 << 10 };

void fail_at(const struct source *source, uint64_t line, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail("%s:%" PRIu64 ": %s", source->name, line, message);
}

static void end_last_line(struct text *text, size_t start)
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

/* A CR at the very end may be half of a CRLF. */
static struct span whole_lines(struct span text, bool last)
{
    text.length -= !last && span_ends(text, "\r");
    while (text.length && !is_line_end(text.start[text.length - 1]))
        text.length--;
    return text;
}

struct span source_peek(struct source *source)
{
    hold(source, FIRST_BYTES); /* a small input gets a small buffer */
    hold(source, MAX_LINE + 3);
    struct span lines = whole_lines(text_span(&source->held), source->ended);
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

bool source_claim(struct source *source, struct source_block *block)
{
    if (source->claimed_last)
        return false;
    block->text.length = 0;
    text_end_at(&block->text, text_room(&block->text, HEADROOM) + HEADROOM);
    block->extent = (struct extent){0};
    if (source->claimed_first && !source->ended) { /* the first is what was peeked at */
        block->extent = input_pass_over(source->input, BLOCK_BYTES);
        if (!block->extent.length)
            source->ended = !input_read(source->input, &block->text, BLOCK_BYTES);
    }
    source->claimed_first = true;
    source->claimed_last = block->last = source->ended;
    return true;
}

void source_load(const struct source *source, struct source_block *block)
{
    input_fetch(source->input, block->extent, &block->text);
    block->has_quotes = span_has_any(span_from(text_span(&block->text), HEADROOM), "\"");
}

/* Returns where the joined text starts. */
static size_t prepend(struct span front, struct text *text)
{
    size_t start = HEADROOM - MIN(front.length, HEADROOM), extra = start + front.length - HEADROOM;
    if (extra) {
        text_room(text, extra);
        memmove(text->bytes + front.length, text->bytes + HEADROOM, text->length - HEADROOM);
        text->length += extra;
    }
    memcpy(text->bytes + start, front.start, front.length);
    return start;
}

static struct span whole_rows(struct dialect dialect, struct span lines)
{
    const char *at = lines.start, *end = span_end(lines);
    for (struct row row;
         at < end && (row = split_row(dialect, at, end, NULL, 0)).fault != ROW_OPEN_QUOTE;)
        at = row.next;
    return span_between(lines.start, at);
}

void source_cut(struct source *source, struct dialect dialect, struct source_block *block)
{
    struct span held = text_span(&source->held);
    size_t start = prepend(held, &block->text);
    struct span text = span_from(text_span(&block->text), start);
    block->rows = whole_lines(text, false);
    if ((block->has_quotes || span_has_any(held, "\"")) && may_end_in_quotes(dialect, block->rows))
        block->rows = whole_rows(dialect, block->rows);
    source->held.length = 0;
    if (block->last || (!block->rows.length && text.length > MAX_LINE + 2)) {
        end_last_line(&block->text, start);
        block->rows = span_from(text_span(&block->text), start);
    } else {
        text_add(&source->held, span_from(text, block->rows.length));
    }
}

const char *row_problem(const struct row *row, bool may_be_binary)
{
    if (may_be_binary && is_binary(row->text))
        return "binary data in the text; if it is gzip, decompress the parts before joining them";
    if (row->text.length > MAX_LINE)
        return "the line is longer than the limit of 1 MiB; is this an edge list or table?";
    return row->fault ? row_fault_text(row->fault) : NULL;
}

static bool next_block(struct row_reader *reader)
{
    while (source_claim(reader->source, &reader->block)) {
        source_load(reader->source, &reader->block);
        source_cut(reader->source, reader->dialect, &reader->block);
        reader->rest = reader->block.rows;
        reader->binary = is_binary(reader->rest);
        if (reader->rest.length)
            return true;
    }
    text_free(&reader->block.text);
    return false;
}

bool next_row(struct row_reader *reader, struct field *fields, size_t room)
{
    do {
        if (!reader->rest.length && !next_block(reader))
            return false;
        const char *end = span_end(reader->rest);
        reader->row = split_row(reader->dialect, reader->rest.start, end, fields, room);
        reader->rest = span_between(reader->row.next, end);
        reader->line = reader->source->line;
        reader->source->line += reader->row.lines;
        const char *problem = row_problem(&reader->row, reader->binary);
        if (problem)
            fail_at(reader->source, reader->line, "%s", problem);
    } while (!reader->row.width && !reader->row.comment);
    return true;
}
