#include "bytes/codec.h"

#include "base/memory.h"
#include "base/message.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

/* isal_inflate() forgets a header that is split between two calls, so headers are read apart. */
struct inflater {
    struct inflate_state state;
    struct isal_gzip_header header;
    bool in_body;
};

static void start_member(struct inflater *inflater)
{
    isal_inflate_init(&inflater->state);
    isal_gzip_header_init(&inflater->header);
    inflater->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
    inflater->in_body = false;
}

struct inflater *inflater_new(void)
{
    struct inflater *inflater = allocate(1, sizeof *inflater);
    start_member(inflater);
    return inflater;
}

void inflater_free(struct inflater *inflater)
{
    release(inflater);
}

static const char *damage_for(int status)
{
    return status == ISAL_INCORRECT_CHECKSUM   ? "incorrect data check"
           : status == ISAL_INVALID_WRAPPER    ? "incorrect header check"
           : status == ISAL_UNSUPPORTED_METHOD ? "unknown compression method"
                                               : "invalid compressed data";
}

struct inflated inflate_some(struct inflater *inflater, struct span packed, char *out, size_t room)
{
    struct inflate_state *state = &inflater->state;
    state->next_in = (uint8_t *)packed.start;
    state->avail_in = (uint32_t)packed.length;
    state->next_out = (uint8_t *)out;
    state->avail_out = (uint32_t)room;
    int status =
        inflater->in_body ? ISAL_DECOMP_OK : isal_read_gzip_header(state, &inflater->header);
    inflater->in_body = status == ISAL_DECOMP_OK;
    if (inflater->in_body)
        status = isal_inflate(state);
    struct inflated result = {packed.length - state->avail_in, room - state->avail_out,
                              state->block_state == ISAL_BLOCK_FINISH,
                              status < 0 ? damage_for(status) : NULL};
    if (result.member_ended)
        start_member(inflater);
    return result;
}

struct deflater {
    struct isal_zstream stream;
    _Alignas(16) uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
};

struct deflater *deflater_new(void)
{
    return allocate(1, sizeof(struct deflater));
}

void deflater_free(struct deflater *deflater)
{
    release(deflater);
}

/*
 * Among digits, a match from far back is an accident, and costs more bits than it saves. So numbers
 * pack smaller and sooner in a window of 1 KiB. Names do recur, and get the whole 32 KiB.
 */
static uint16_t window_bits_for(struct span text)
{
    size_t sample = MIN(text.length, 1024), letters = 0;
    for (size_t i = text.length - sample; i < text.length; i++)
        letters += (unsigned char)text.start[i] >= 'A';
    return letters < sample / 8 ? 10 : 15;
}

void deflate_part(struct deflater *deflater, struct span text, struct text *packed)
{
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->tables;
    stream->level_buf_size = sizeof deflater->tables;
    stream->hist_bits = window_bits_for(text);
    stream->flush = FULL_FLUSH;
    stream->next_in = (uint8_t *)text.start;
    stream->avail_in = (uint32_t)text.length;
    /* At worst the text is stored, in blocks of 64 KiB with five bytes before each. */
    stream->avail_out = (uint32_t)(text.length + text.length / 1024 + ISAL_DEF_MAX_HDR_SIZE);
    stream->next_out = (uint8_t *)text_room(packed, stream->avail_out);
    if (isal_deflate_stateless(stream) != COMP_OK)
        fail("cannot compress the output");
    text_end_at(packed, (char *)stream->next_out);
}

uint32_t gzip_crc(uint32_t before, struct span text)
{
    return crc32_gzip_refl(before, (const unsigned char *)text.start, text.length);
}
