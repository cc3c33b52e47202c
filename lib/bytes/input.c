/* Bytes pass through three layers, of which two are optional: the descriptor, gzip and UTF-16. */
#include "bytes/input.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/progress.h"
#include "bytes/codec.h"
#include "bytes/failure_mark.h"
#include "bytes/utf16.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RAW_BYTES = 1 << 17, MARK_BYTES = 2 };

struct input {
    const char *name;
    int descriptor;
    uint64_t file_size; /* 0 for a pipe */
    bool drained;
    char last_byte;

    struct inflater *inflater; /* NULL unless it is gzip */
    char *raw;
    struct span packed; /* the part of `raw` that is yet to be inflated */
    bool inside_member;

    struct utf16 *utf16; /* NULL unless it has that mark */
    char first[MARK_BYTES];
    struct span ready; /* to be handed out first: those bytes, or decoded UTF-16 */
};

static size_t read_fully(struct input *input, char *buffer, size_t wanted)
{
    size_t filled = 0;
    while (filled < wanted && !input->drained) {
        ssize_t got = read(input->descriptor, buffer + filled, wanted - filled);
        if (got < 0 && errno != EINTR)
            fail("%s: cannot read: %s", input->name, strerror(errno));
        input->drained = got == 0;
        filled += (size_t)MAX(got, 0);
    }
    progress_add(filled);
    return filled;
}

static bool has_packed_bytes(struct input *input)
{
    if (!input->packed.length && !input->drained) {
        size_t length = read_fully(input, input->raw, RAW_BYTES);
        if (length)
            input->packed = (struct span){input->raw, length};
    }
    return input->packed.length > 0;
}

/* Zeros after a member are padding, as tapes and dd leave it. */
static bool has_next_member(struct input *input)
{
    while (has_packed_bytes(input) && !*input->packed.start)
        input->packed = span_from(input->packed, 1);
    if (input->packed.length && *input->packed.start != '\x1f')
        fail("%s: other data follows the gzip data; decompress the parts before joining them",
             input->name);
    return input->packed.length > 0;
}

static size_t inflate_fully(struct input *input, char *buffer, size_t wanted)
{
    size_t filled = 0;
    while (filled < wanted && (input->inside_member || has_next_member(input))) {
        bool fed = has_packed_bytes(input);
        struct inflated step = inflate_some(input->inflater, input->packed, buffer + filled,
                                            MIN(wanted - filled, 1 << 30));
        bool cut = !fed && !step.made && !step.member_ended;
        if ((cut || step.damage) &&
            has_failure_mark(span_between(input->raw, span_end(input->packed))))
            fail("%s: " FAILURE_MARK_PROBLEM, input->name);
        if (step.damage)
            fail("%s: the gzip data is damaged (%s); fetch or make the file again", input->name,
                 step.damage);
        if (cut)
            fail("%s: the gzip data is cut short (truncated); fetch or make the file again",
                 input->name);
        input->packed = span_from(input->packed, step.used);
        input->inside_member = !step.member_ended;
        filled += step.made;
    }
    return filled;
}

static size_t unpack_fully(struct input *input, char *buffer, size_t wanted)
{
    return (input->inflater ? inflate_fully : read_fully)(input, buffer, wanted);
}

static void choose_layers(struct input *input)
{
    struct span first = {input->first, read_fully(input, input->first, MARK_BYTES)};
    if (span_is(first, "\x1f\x8b")) {
        input->inflater = inflater_new();
        input->packed = first;
        input->packed.start = memcpy(NEW(input->raw, RAW_BYTES), first.start, first.length);
        first.length = inflate_fully(input, input->first, MARK_BYTES);
    }
    input->utf16 = utf16_open(first, input->name);
    input->ready = span_from(first, input->utf16 ? first.length : 0);
}

struct input *input_open(const char *path)
{
    bool standard = !path || strcmp(path, "-") == 0;
    struct input *input = allocate(1, sizeof *input);
    input->name = standard ? "stdin" : path;
    input->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
        fail("%s: cannot open: %s", input->name, strerror(errno));
#ifdef F_SETPIPE_SZ
    fcntl(input->descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
    if (isatty(input->descriptor))
        progress_stop();
    input->file_size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    progress_stage("reading", "bytes", input->file_size);
    choose_layers(input);
    return input;
}

void input_close(struct input *input)
{
    if (input->inflater)
        inflater_free(input->inflater);
    if (input->utf16)
        utf16_close(input->utf16);
    if (input->descriptor != STDIN_FILENO)
        close(input->descriptor);
    release(input->raw);
    release(input);
}

const char *input_name(const struct input *input)
{
    return input->name;
}

static bool has_ready_bytes(struct input *input)
{
    if (!input->ready.length && input->utf16)
        input->ready =
            utf16_decode(input->utf16, unpack_fully(input, utf16_room(input->utf16), UTF16_BYTES));
    return input->ready.length > 0;
}

bool input_read(struct input *input, struct text *text, size_t wanted)
{
    char *buffer = text_room(text, wanted);
    size_t filled = 0;
    while (filled < wanted && has_ready_bytes(input)) {
        size_t taken = MIN(input->ready.length, wanted - filled);
        memcpy(buffer + filled, input->ready.start, taken);
        input->ready = span_from(input->ready, taken);
        filled += taken;
    }
    if (!input->utf16)
        filled += unpack_fully(input, buffer + filled, wanted - filled);
    text->length += filled;
    if (filled)
        input->last_byte = buffer[filled - 1];
    return filled == wanted;
}

char input_last_byte(const struct input *input)
{
    return input->last_byte;
}

struct extent input_pass_over(struct input *input, size_t wanted)
{
    bool plain = input->file_size && !input->inflater && !input->utf16 && !input->ready.length;
    off_t start = plain ? lseek(input->descriptor, 0, SEEK_CUR) : -1;
    if (start < 0 || (uint64_t)start + wanted > input->file_size ||
        lseek(input->descriptor, (off_t)wanted, SEEK_CUR) < 0)
        return (struct extent){0};
    progress_add(wanted);
    return (struct extent){(uint64_t)start, wanted};
}

void input_fetch(const struct input *input, struct extent extent, struct text *text)
{
    for (size_t done = 0; done < extent.length;) {
        ssize_t got = pread(input->descriptor, text_room(text, extent.length - done),
                            extent.length - done, (off_t)(extent.start + done));
        if (got == 0 || (got < 0 && errno != EINTR))
            fail("%s: cannot read: %s", input->name,
                 got ? strerror(errno) : "the file became shorter meanwhile");
        done += (size_t)MAX(got, 0);
        text->length += (size_t)MAX(got, 0);
    }
}
