#include "bytes/utf16.h"

#include "base/memory.h"
#include "base/message.h"

#include <errno.h>
#include <iconv.h>

enum { LONGEST_CHARACTER = 4 };

struct utf16 {
    iconv_t converter;
    const char *file_name;
    size_t held; /* bytes of a character that the block before left unfinished */
    char wide[LONGEST_CHARACTER + UTF16_BYTES];
    char narrow[2 * UTF16_BYTES]; /* two bytes become three at most */
};

struct utf16 *utf16_open(struct span first, const char *file_name)
{
    bool little = span_is(first, "\xff\xfe");
    if (!little && !span_is(first, "\xfe\xff"))
        return NULL;
    struct utf16 *decoder = allocate(1, sizeof *decoder);
    decoder->file_name = file_name;
    decoder->converter = iconv_open("UTF-8", little ? "UTF-16LE" : "UTF-16BE");
    if ((intptr_t)decoder->converter == -1)
        fail("%s: this system's iconv cannot read UTF-16; save the file as UTF-8", file_name);
    return decoder;
}

void utf16_close(struct utf16 *decoder)
{
    iconv_close(decoder->converter);
    release(decoder);
}

char *utf16_room(struct utf16 *decoder)
{
    return decoder->wide + decoder->held;
}

struct span utf16_decode(struct utf16 *decoder, size_t added)
{
    char *in = decoder->wide, *out = decoder->narrow;
    size_t left = decoder->held + added, room = sizeof decoder->narrow;
    if (iconv(decoder->converter, &in, &left, &out, &room) == (size_t)-1 && errno != EINVAL)
        fail("%s: the file starts as UTF-16, but is not such text throughout", decoder->file_name);
    if (left && added < UTF16_BYTES)
        fail("%s: the UTF-16 text is cut short, in the middle of a character", decoder->file_name);
    memmove(decoder->wide, in, decoder->held = left);
    return span_between(decoder->narrow, out);
}
