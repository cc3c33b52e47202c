/* Sixteen bytes of text at a time. All of it reads past the end, into a buffer's TEXT_SLACK. */
#pragma once

#include "base/random.h"
#include "base/text.h"
#include "base/vector.h"

static inline uint64_t load8(const char *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return word;
}

static inline uint32_t nondigit_bits(const char *text)
{
    return flag_bits((flags16)(load16(text) - '0' > 9));
}

/* The first byte that is `one`, `other` or a line's end. There must be one. */
static inline const char *find_stop(const char *text, unsigned char one, unsigned char other)
{
    for (;; text += 16) {
        bytes16 bytes = load16(text);
        uint32_t stops = flag_bits(
            (flags16)((bytes == one) | (bytes == other) | (bytes == '\n') | (bytes == '\r')));
        if (stops)
            return text + __builtin_ctz(stops);
    }
}

static inline size_t digit_run(const char *text)
{
    size_t length = 0;
    while (!nondigit_bits(text + length))
        length += 16;
    return length + (size_t)__builtin_ctz(nondigit_bits(text + length));
}

/* The value of 1 to 8 digits: pairs, then fours, then the eight are combined in parallel. */
static inline uint64_t short_value(const char *digits, size_t length)
{
    uint64_t word = load8(digits) << (64 - 8 * length) & 0x0f0f0f0f0f0f0f0f;
    word = word * (1 + (10 << 8)) >> 8 & 0x00ff00ff00ff00ff;
    word = word * (1 + (100 << 16)) >> 16 & 0x0000ffff0000ffff;
    return word * (1 + ((uint64_t)10000 << 32)) >> 32;
}

/* The value of 1 to 19 digits. */
static inline uint64_t digits_value(const char *digits, size_t length)
{
    if (!UNLIKELY(length > 8))
        return short_value(digits, length);
    size_t done = (length - 1) % 8 + 1;
    uint64_t value = short_value(digits, done);
    for (; done < length; done += 8)
        value = value * 100000000 + short_value(digits + done, 8);
    return value;
}

/* span_equal() without the call, which costs more than comparing a name. Neither may be empty. */
ALWAYS_INLINE bool same_text(struct span a, struct span b)
{
    if (a.length != b.length)
        return false;
    size_t done = 0;
    for (; done + 8 < a.length; done += 8)
        if (load8(a.start + done) != load8(b.start + done))
            return false;
    return !((load8(a.start + done) ^ load8(b.start + done)) << 8 * (done + 8 - a.length));
}

/* Sixteen bytes with all past `length` as 0. */
static inline bytes16 load_up_to16(const char *text, size_t length)
{
    const flags16 places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load16(text) & (bytes16)(places < (signed char)MIN(length, 16));
}

/* Sixteen bytes at a time, so that most names take one step and no branch on their length. */
static inline uint64_t hash_name(struct span name)
{
    uint64_t hash = 0, words[2];
    size_t done = 0;
    do {
        bytes16 bytes = load_up_to16(name.start + done, name.length - done);
        memcpy(words, &bytes, sizeof words);
        uint128 product = (uint128)(words[1] ^ GOLDEN_RATIO) * 0xbf58476d1ce4e5b9;
        hash = mix_bits(hash ^ words[0] ^ (uint64_t)product ^ (uint64_t)(product >> 64));
    } while ((done += 16) < name.length);
    return hash;
}
