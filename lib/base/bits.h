/* Arrays of bits, in words of 64, that one thread at a time may change. */
#pragma once

#include "base/compiler.h"

static inline bool has_bit(const uint64_t *bits, size_t place)
{
    return bits[place / 64] >> place % 64 & 1;
}

static inline void set_bit(uint64_t *bits, size_t place)
{
    bits[place / 64] |= (uint64_t)1 << place % 64;
}
