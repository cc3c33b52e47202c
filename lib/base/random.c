#include "base/random.h"

#include "base/memory.h"

struct random random_seeded(uint64_t seed, const char *salt)
{
    uint64_t state = mix_bits(seed + GOLDEN_RATIO);
    for (; *salt; salt++)
        state = mix_bits(state + (unsigned char)*salt);
    return (struct random){state};
}

/* Fisher and Yates's shuffle, inside out. */
uint32_t *random_permutation(struct random random, uint32_t count)
{
    enum { AHEAD = 32 };
    uint32_t *order = allocate((size_t)count + AHEAD, sizeof *order);
    for (uint64_t i = 0; i < count; i++) {
        prefetch(&order[scale_bits(random_at(random, i + AHEAD), i + AHEAD + 1)]);
        uint64_t place = scale_bits(random_at(random, i), i + 1);
        order[i] = order[place];
        order[place] = (uint32_t)i;
    }
    return order;
}
