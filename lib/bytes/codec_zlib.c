#include "bytes/codec.h"

#include "base/memory.h"
#include "base/message.h"

#define ZLIB_CONST
#include <zlib.h>

struct inflater {
    z_stream zlib;
};

struct inflater *inflater_new(void)
{
    enum { GZIP_ONLY = 16 + MAX_WBITS };
    struct inflater *inflater = allocate(1, sizeof *inflater);
    if (inflateInit2(&inflater->zlib, GZIP_ONLY) != Z_OK)
        fail("out of memory: no room to decompress");
    return inflater;
}

void inflater_free(struct inflater *inflater)
{
    inflateEnd(&inflater->zlib);
    release(inflater);
}

struct inflated inflate_some(struct inflater *inflater, struct span packed, char *out, size_t room)
{
    z_stream *zlib = &inflater->zlib;
    zlib->next_in = (const unsigned char *)packed.start;
    zlib->avail_in = (unsigned)packed.length;
    zlib->next_out = (unsigned char *)out;
    zlib->avail_out = (unsigned)room;
    int status = inflate(zlib, Z_NO_FLUSH);
    struct inflated result = {packed.length - zlib->avail_in, room - zlib->avail_out,
                              status == Z_STREAM_END};
    if (result.member_ended)
        inflateReset(zlib);
    else if (status != Z_OK && status != Z_BUF_ERROR)
        result.damage = zlib->msg ? zlib->msg : zError(status);
    return result;
}

struct deflater {
    z_stream zlib;
};

struct deflater *deflater_new(void)
{
    enum { MEMORY_LEVEL = 8 };
    struct deflater *deflater = allocate(1, sizeof *deflater);
    if (deflateInit2(&deflater->zlib, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        fail("out of memory: no room to compress");
    return deflater;
}

void deflater_free(struct deflater *deflater)
{
    deflateEnd(&deflater->zlib);
    release(deflater);
}

void deflate_part(struct deflater *deflater, struct span text, struct text *packed)
{
    enum { FLUSH_BYTES = 16 };
    z_stream *zlib = &deflater->zlib;
    deflateReset(zlib);
    /* Indexing longer matches, and searching less, wins back what the cuts between parts lose. */
    deflateTune(zlib, 4, 8, 16, 3);
    zlib->next_in = (const unsigned char *)text.start;
    zlib->avail_in = (unsigned)text.length;
    zlib->avail_out = (unsigned)deflateBound(zlib, zlib->avail_in) + FLUSH_BYTES;
    zlib->next_out = (unsigned char *)text_room(packed, zlib->avail_out);
    if (deflate(zlib, Z_SYNC_FLUSH) != Z_OK || !zlib->avail_out)
        fail("cannot compress the output");
    text_end_at(packed, (char *)zlib->next_out);
}

uint32_t gzip_crc(uint32_t before, struct span text)
{
    return (uint32_t)crc32_z(before, (const unsigned char *)text.start, text.length);
}
