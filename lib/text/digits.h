/* Writes integers a word at a time. */
#pragma once

#include "base/text.h"

/*
 * Four digits, a byte each and the first lowest. For numbers this small, * 5243 >> 19 divides by
 * 100 and * 103 >> 10 by 10; the second does both pairs of digits at once.
 */
static inline uint32_t spread_four(uint32_t value)
{
    uint32_t hundreds = value * 5243 >> 19, twos = hundreds | (value - 100 * hundreds) << 16;
    uint32_t tens = twos * 103 >> 10 & 0x000f000f;
    return tens | (twos - 10 * tens) << 8;
}

enum { SHORT_INTEGERS = 100000000 };

/* Eight digits, in arithmetic that vectors have. */
static inline uint64_t spread_digits(uint64_t value)
{
    return spread_four((uint32_t)value / 10000) | (uint64_t)spread_four((uint32_t)value % 10000)
                                                      << 32;
}

/* Adds '0' to each byte, and leaves out the `skipped` first. */
static inline char *put_digits(char *out, uint64_t digits, unsigned skipped)
{
    digits = (digits | 0x3030303030303030) >> 8 * skipped;
    memcpy(out, &digits, sizeof digits);
    return out + 8 - skipped;
}

/* Skips the leading zeros. The bit that is set in the last digit keeps that one. */
static inline char *put_significant(char *out, uint64_t digits)
{
    return put_digits(out, digits, (unsigned)__builtin_ctzll(digits | (uint64_t)1 << 56) / 8);
}

enum { INTEGER_BYTES = 20 };

/* Writes a decimal integer, and up to 7 bytes of rubbish after it. Returns its end. */
static inline char *put_integer(char *out, uint64_t value)
{
    const uint64_t eight = SHORT_INTEGERS;
    if (!UNLIKELY(value >= eight))
        return put_significant(out, spread_digits(value));
    if (value >= eight * eight)
        out = put_digits(put_significant(out, spread_digits(value / eight / eight)),
                         spread_digits(value / eight % eight), 0);
    else
        out = put_significant(out, spread_digits(value / eight));
    return put_digits(out, spread_digits(value % eight), 0);
}

static inline void text_add_integer(struct text *text, uint64_t value)
{
    text_end_at(text, put_integer(text_room(text, INTEGER_BYTES), value));
}
