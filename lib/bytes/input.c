#include "bytes/input.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { RAW_BYTES = 1 << 17, GZIP_ONLY = 16 + MAX_WBITS };

struct input {
    const char *name;
    int descriptor;
    bool gzipped, inside_member, drained;
    z_stream zlib; /* its next_in and avail_in also hold the first bytes of plain input */
    unsigned char *raw;
    uint64_t file_size; /* 0 for a pipe */
};

static size_t read_fully(struct input *input, void *buffer, size_t wanted)
{
    size_t filled = 0;
    while (filled < wanted && !input->drained) {
        ssize_t got = read(input->descriptor, (char *)buffer + filled, wanted - filled);
        if (got < 0 && errno != EINTR)
            fail("%s: cannot read: %s", input->name, strerror(errno));
        input->drained = got == 0;
        filled += (size_t)MAX(got, 0);
    }
    progress_add(filled);
    return filled;
}

static bool has_raw_bytes(struct input *input, size_t wanted)
{
    if (!input->zlib.avail_in) {
        input->zlib.next_in = input->raw;
        input->zlib.avail_in = (unsigned)read_fully(input, input->raw, wanted);
    }
    return input->zlib.avail_in > 0;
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
    NEW(input->raw, 2);
    has_raw_bytes(input, 2);
    input->gzipped = input->raw[0] == 0x1f && input->raw[1] == 0x8b;
    if (input->gzipped) {
        input->zlib.next_in = RESIZE(input->raw, RAW_BYTES);
        if (inflateInit2(&input->zlib, GZIP_ONLY) != Z_OK)
            fail("out of memory: no room to decompress");
    }
    return input;
}

void input_close(struct input *input)
{
    if (input->gzipped)
        inflateEnd(&input->zlib);
    if (input->descriptor != STDIN_FILENO)
        close(input->descriptor);
    release(input->raw);
    release(input);
}

const char *input_name(const struct input *input)
{
    return input->name;
}

static size_t inflate_fully(struct input *input, char *buffer, size_t wanted)
{
    z_stream *zlib = &input->zlib;
    zlib->next_out = (unsigned char *)buffer;
    zlib->avail_out = (unsigned)wanted;
    while (zlib->avail_out && (has_raw_bytes(input, RAW_BYTES) || input->inside_member)) {
        if (!input->inside_member && *zlib->next_in != 0x1f)
            fail("%s: other data follows the gzip data; decompress the parts before joining them",
                 input->name);
        int status = inflate(zlib, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR)
            fail("%s: the gzip data is cut short (truncated); fetch or make the file again",
                 input->name);
        if (status != Z_OK && status != Z_STREAM_END)
            fail("%s: the gzip data is damaged (%s); fetch or make the file again", input->name,
                 zlib->msg ? zlib->msg : zError(status));
        input->inside_member = status == Z_OK;
        if (status == Z_STREAM_END)
            inflateReset(zlib);
    }
    return wanted - zlib->avail_out;
}

static size_t copy_fully(struct input *input, char *buffer, size_t wanted)
{
    size_t held = MIN(input->zlib.avail_in, wanted);
    memcpy(buffer, input->zlib.next_in, held);
    input->zlib.next_in += held;
    input->zlib.avail_in -= (unsigned)held;
    return held + read_fully(input, buffer + held, wanted - held);
}

bool input_read(struct input *input, struct text *text, size_t wanted)
{
    size_t got =
        (input->gzipped ? inflate_fully : copy_fully)(input, text_room(text, wanted), wanted);
    text->length += got;
    return got == wanted;
}

struct extent input_pass_over(struct input *input, size_t wanted)
{
    off_t start = input->gzipped || !input->file_size ? -1 : lseek(input->descriptor, 0, SEEK_CUR);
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
