/* Chunks are deflated apart and end on a byte, so that end to end they make one gzip member. */
#include "bytes/output.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pipeline.h"
#include "base/progress.h"
#include "bytes/codec.h"
#include "bytes/destination.h"
#include "bytes/failure_mark.h"
#include "bytes/utf8.h"

#include <zlib.h>

enum { ALIGNED_COLUMNS = 256 };

static struct {
    bool gzip, started, aligned;
    struct text pending;
    uint32_t crc, length; /* of the text, for gzip's trailer */
} out;

struct piece {
    struct chunk chunk;
    struct text text, packed;
    struct deflater *deflater;
    uint32_t crc;
};

/* In gzip the mark is a stored block, and the member is left open so that gzip -t fails too. */
static struct span failure_mark(bool gzip)
{
    enum { HEADER = 5, BYTES = sizeof FAILURE_MARK - 1 };
    static unsigned char block[HEADER + BYTES] = {0, BYTES, 0, 0xff - BYTES, 0xff};
    memcpy(block + HEADER, FAILURE_MARK, BYTES);
    return span_from((struct span){(const char *)block, sizeof block}, gzip ? 0 : HEADER);
}

void output_open(const char *path, bool gzip)
{
    destination_open(path);
    if (gzip && destination_is_terminal())
        fail_usage("gzip data is not for a terminal; redirect it, or give -o");
    out.gzip = gzip;
    destination_mark_failure(failure_mark(gzip));
}

void output_align_columns(void)
{
    out.aligned = destination_is_terminal();
}

struct text *output_text(void)
{
    return &out.pending;
}

static void pack(struct piece *piece)
{
    enum { MOST_BYTES = 1 << 30 };
    if (!piece->deflater)
        piece->deflater = deflater_new();
    piece->packed.length = piece->crc = 0;
    for (struct span rest = text_span(&piece->text), part; rest.length;) {
        part = (struct span){rest.start, MIN(rest.length, MOST_BYTES)};
        deflate_part(piece->deflater, part, &piece->packed);
        piece->crc = gzip_crc(piece->crc, part);
        rest = span_from(rest, part.length);
    }
}

static void write_piece(const struct piece *piece)
{
    if (!out.gzip) {
        destination_write(text_span(&piece->text));
        return;
    }
    if (!out.started) /* deflate, no flags, no time, fastest, Unix */
        destination_write((struct span){"\x1f\x8b\x08\0\0\0\0\0\x04\x03", 10});
    out.started = true;
    destination_write(text_span(&piece->packed));
    out.crc = (uint32_t)crc32_combine(out.crc, piece->crc, (z_off_t)piece->text.length);
    out.length += (uint32_t)piece->text.length;
}

static void dispose(void *block)
{
    struct piece *piece = block;
    if (piece->deflater)
        deflater_free(piece->deflater);
    release(piece->chunk.items);
    text_free(&piece->text);
    text_free(&piece->packed);
}

static void write_pending(void)
{
    struct piece piece = {.text = out.pending};
    if (out.gzip)
        pack(&piece);
    write_piece(&piece);
    dispose(&piece);
    out.pending = (struct text){0};
}

struct writing {
    struct chunk_source source;
    size_t produced;
};

static bool produce(void *context, void *block)
{
    struct writing *job = context;
    struct chunk *chunk = &((struct piece *)block)->chunk;
    chunk->first = job->produced;
    chunk->count = MIN(CHUNK_ITEMS, job->source.total - job->produced);
    bool filled =
        job->source.produce ? job->source.produce(job->source.context, chunk) : chunk->count > 0;
    job->produced += chunk->count;
    return filled;
}

static void format(void *context, void *block)
{
    const struct writing *job = context;
    struct piece *piece = block;
    piece->text.length = 0;
    job->source.format(job->source.context, &piece->chunk, &piece->text);
    if (out.gzip)
        pack(piece);
}

static void consume(void *context, void *block)
{
    const struct piece *piece = block;
    if (out.aligned)
        text_add(&out.pending, text_span(&piece->text));
    else
        write_piece(piece);
    progress_add(piece->chunk.count);
}

void output_chunks(struct chunk_source source)
{
    static const struct pipeline stages = {
        sizeof(struct piece), produce, {{PARALLEL, format}, {IN_ORDER, consume}}, dispose};
    progress_stage("writing", "lines", source.total);
    if (!out.aligned)
        write_pending();
    pipeline_run(&stages, &(struct writing){.source = source});
}

static void align_pending(void)
{
    size_t widths[ALIGNED_COLUMNS] = {0}, column;
    struct text aligned = {0};
    struct span line, cell;
    for (struct span rest = text_span(&out.pending); span_next(&rest, '\n', &line);)
        for (column = 0; column < ALIGNED_COLUMNS && span_next(&line, '\t', &cell); column++)
            widths[column] = MAX(widths[column], character_count(cell));
    for (struct span rest = text_span(&out.pending); span_next(&rest, '\n', &line) && rest.start;)
        for (column = 0; span_next(&line, '\t', &cell); column++) {
            int padding = line.start && column < ALIGNED_COLUMNS
                              ? (int)(widths[column] - character_count(cell)) + 2
                              : 0;
            text_printf(&aligned, "%.*s%*s", (int)cell.length, cell.start, padding,
                        line.start ? " " : "\n");
        }
    text_free(&out.pending);
    out.pending = aligned;
}

void output_close(void)
{
    if (out.aligned)
        align_pending();
    write_pending();
    if (out.gzip) {
        char ending[10] = {3, 0}; /* an empty last block */
        memcpy(ending + 2, &out.crc, sizeof out.crc);
        memcpy(ending + 6, &out.length, sizeof out.length);
        destination_write((struct span){ending, sizeof ending});
    }
    destination_close();
}
