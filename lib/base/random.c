#include "base/random.h"

struct random random_seeded(uint64_t seed, const char *salt)
{
    uint64_t state = mix_bits(seed + GOLDEN_RATIO);
    for (; *salt; salt++)
        state = mix_bits(state + (unsigned char)*salt);
    return (struct random){state};
}
