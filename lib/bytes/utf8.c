#include "bytes/utf8.h"

size_t utf8_length(struct span text)
{
    static const uint32_t LEAST_CODE[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.start;
    if (*bytes < 0x80)
        return 1;
    size_t length = *bytes < 0xe0 ? 2 : *bytes < 0xf0 ? 3 : 4;
    if (*bytes < 0xc0 || *bytes >= 0xf8 || length > text.length)
        return 0;
    uint32_t code = *bytes & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    bool forbidden = is_surrogate || code == 0xfffe || code == 0xffff || code > 0x10ffff;
    return code < LEAST_CODE[length] || forbidden ? 0 : length;
}

struct span after_characters(struct span text, size_t count)
{
    for (; count && text.length; count--)
        text = span_from(text, MAX(utf8_length(text), 1));
    return text;
}

size_t character_count(struct span text)
{
    size_t count = 0;
    for (; text.length; count++)
        text = after_characters(text, 1);
    return count;
}

char *put_utf8(char *out, uint32_t code)
{
    static const uint32_t LEAD[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(LEAD[more] | code >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}
