/* Bytes are claimed in order, fetched by any thread, and cut at a row's end in order again. */
#include "text/blocks.h"

#include "base/memory.h"
#include "base/pipeline.h"

/* The headroom is for the unfinished row of the block before. */
enum { BLOCK_BYTES = 1 << 18, HEADROOM = 1 << 10 };

struct reading {
    struct source *source;
    struct dialect dialect;
    const struct block_reader *reader;
    void *context;
    bool claimed_first, claimed_last;
};

struct raw_block {
    struct text text;
    struct extent extent;
    bool has_quotes, last;
    struct row_block *own;
    const struct block_reader *reader;
};

/* The first block has only what the source holds already. */
static bool claim(void *context, void *next)
{
    struct reading *job = context;
    struct source *source = job->source;
    struct raw_block *block = next;
    if (job->claimed_last)
        return false;
    if (!block->own)
        block->own = allocate(1, (block->reader = job->reader)->block_size);
    block->text.length = 0;
    text_end_at(&block->text, text_room(&block->text, HEADROOM) + HEADROOM);
    block->extent = (struct extent){0};
    if (job->claimed_first) {
        block->extent = input_pass_over(source->input, BLOCK_BYTES);
        if (!block->extent.length)
            source->ended = !input_read(source->input, &block->text, BLOCK_BYTES);
    }
    job->claimed_first = true;
    job->claimed_last = block->last = source->ended;
    return true;
}

static void fetch(void *context, void *claimed)
{
    struct raw_block *block = claimed;
    input_fetch(((struct reading *)context)->source->input, block->extent, &block->text);
    block->has_quotes = span_has_any(span_from(text_span(&block->text), HEADROOM), "\"");
}

/* Into the headroom, which grows if it must. Returns where the joined text starts. */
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

/* A row of more than MAX_LINE bytes is cut short, for row_problem() to refuse. */
static void cut(void *context, void *fetched)
{
    const struct reading *job = context;
    struct raw_block *block = fetched;
    struct text *held = &job->source->held;
    size_t start = prepend(text_span(held), &block->text);
    struct span text = span_from(text_span(&block->text), start), rows = whole_lines(text, false);
    if ((block->has_quotes || span_has_any(text_span(held), "\"")) &&
        may_end_in_quotes(job->dialect, rows))
        rows = whole_rows(job->dialect, rows);
    held->length = 0;
    if (block->last || (!rows.length && text.length > MAX_LINE + 2)) {
        end_last_line(&block->text, start);
        rows = span_from(text_span(&block->text), start);
    } else {
        text_add(held, span_from(text, rows.length));
    }
    block->own->rows = rows;
}

static void parse(void *context, void *block)
{
    const struct reading *job = context;
    struct row_block *own = ((struct raw_block *)block)->own;
    own->binary = is_binary(own->rows);
    own->lines = own->problem.length = 0;
    job->reader->parse(job->context, own);
}

static void take(void *context, void *block)
{
    const struct reading *job = context;
    struct row_block *own = ((struct raw_block *)block)->own;
    job->reader->take(job->context, own);
    job->source->line += own->lines;
    if (own->problem.length)
        fail_at(job->source, job->source->line, "%s", own->problem.bytes);
}

static void finish(void *context, void *block)
{
    const struct reading *job = context;
    if (job->reader->finish)
        job->reader->finish(job->context, ((struct raw_block *)block)->own);
}

static void dispose(void *used)
{
    struct raw_block *block = used;
    if (block->own) {
        block->reader->dispose(block->own);
        text_free(&block->own->problem);
    }
    release(block->own);
    text_free(&block->text);
}

void read_blocks(struct source *source, struct dialect dialect, const struct block_reader *reader,
                 void *context)
{
    static const struct pipeline stages = {sizeof(struct raw_block),
                                           claim,
                                           {{PARALLEL, fetch},
                                            {IN_ORDER, cut},
                                            {PARALLEL, parse},
                                            {IN_ORDER, take},
                                            {PARALLEL, finish}},
                                           dispose};
    pipeline_run(&stages, &(struct reading){source, dialect, reader, context});
}

bool peek_row(struct row_block *block, struct dialect dialect, struct row *row,
              struct field *fields, size_t room)
{
    if (!block->rows.length || block->problem.length)
        return false;
    *row = split_row(dialect, block->rows.start, span_end(block->rows), fields, room);
    const char *problem = row_problem(row, block->binary);
    if (problem)
        text_printf(&block->problem, "%s", problem);
    return !problem;
}
