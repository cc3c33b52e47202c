/* Comparisons of sixteen things at once, as bit masks. The only code that knows a processor. */
#pragma once

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef unsigned char bytes16 __attribute__((vector_size(16)));
typedef signed char flags16 __attribute__((vector_size(16)));

static inline bytes16 load16(const void *memory)
{
    bytes16 bytes;
    memcpy(&bytes, memory, sizeof bytes);
    return bytes;
}

/* A bit for each byte that a comparison set. */
static inline uint32_t flag_bits(flags16 flags)
{
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)flags);
#else
    /* The multiplication shifts the top bit of each byte into the highest byte. */
    const uint64_t tops = 0x8080808080808080, gather = 0x0002040810204081;
    uint64_t halves[2];
    memcpy(halves, &flags, sizeof halves);
    return (uint32_t)((halves[0] & tops) * gather >> 56 | (halves[1] & tops) * gather >> 56 << 8);
#endif
}

/* A bit for each of sixteen 32-bit words that equals `word`. */
static inline uint32_t matches16(const void *words, uint32_t word)
{
#ifdef __SSE2__
    __m128i equal[4];
    for (size_t i = 0; i < 4; i++)
        equal[i] =
            _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i *)words + i), _mm_set1_epi32((int)word));
    return flag_bits((flags16)_mm_packs_epi16(_mm_packs_epi32(equal[0], equal[1]),
                                              _mm_packs_epi32(equal[2], equal[3])));
#else
    flags16 equal;
    for (size_t i = 0; i < 16; i++)
        equal[i] = (signed char)-(((const uint32_t *)words)[i] == word);
    return flag_bits(equal);
#endif
}
