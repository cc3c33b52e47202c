/*
 * What gzip needs of a library. The Makefile builds codec_isal.c if it finds ISA-L, and else
 * codec_zlib.c. They read sound data alike, but compress to different bytes. Both count in 32
 * bits, so no span here may be longer than 1 GiB.
 */
#pragma once

#include "base/text.h"

/* Reads gzip members one after another, and checks each one's header, length and checksum. */
struct inflater *inflater_new(void);
void inflater_free(struct inflater *inflater);

struct inflated {
    size_t used, made; /* bytes of the input and of the output */
    bool member_ended;
    const char *damage; /* NULL if there is none */
};

/* Goes on until the input is used up, the room is full or a member ends. */
struct inflated inflate_some(struct inflater *inflater, struct span packed, char *out, size_t room);

struct deflater *deflater_new(void);
void deflater_free(struct deflater *deflater);

/* Adds deflate blocks that are not the last, end on a byte, and depend on nothing but `text`. */
void deflate_part(struct deflater *deflater, struct span text, struct text *packed);

/* Starts from 0. */
uint32_t gzip_crc(uint32_t before, struct span text);
