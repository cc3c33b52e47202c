#include "base/sort.h"

#include "base/memory.h"
#include "base/threads.h"

enum { DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS, GRAIN = 1 << 18 };

struct radix_pass {
    struct keyed *from, *to;
    unsigned shift;
    size_t (*places)[DIGITS]; /* for each task */
};

static void count_digits(void *context, struct task task)
{
    const struct radix_pass pass = *(struct radix_pass *)context;
    size_t *counts = memset(pass.places[task.index], 0, sizeof *pass.places);
    for (size_t i = task.first; i < task.end; i++)
        counts[(pass.from[i].key >> pass.shift) % DIGITS]++;
}

static void move_by_digit(void *context, struct task task)
{
    const struct radix_pass pass = *(struct radix_pass *)context;
    size_t *places = pass.places[task.index];
    for (size_t i = task.first; i < task.end; i++) {
        struct keyed *place = &pass.to[places[(pass.from[i].key >> pass.shift) % DIGITS]++];
        prefetch(place + 4);
        *place = pass.from[i];
    }
}

static void sort_by_digit(struct radix_pass *pass, size_t count)
{
    parallel_for(count, GRAIN, count_digits, pass);
    size_t place = 0;
    for (size_t digit = 0; digit < DIGITS; digit++)
        for (size_t task = 0; task < divide_up(count, GRAIN); task++) {
            size_t here = pass->places[task][digit];
            pass->places[task][digit] = place;
            place += here;
        }
    parallel_for(count, GRAIN, move_by_digit, pass);
    *pass = (struct radix_pass){.from = pass->to, .to = pass->from, .places = pass->places};
}

/* Least significant digit first, skipping the bits in which all keys agree. */
struct keyed *sort_keyed(struct keyed *items, size_t count)
{
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    struct radix_pass pass = {.from = items};
    NEW(pass.to, count);
    NEW(pass.places, divide_up(count, GRAIN));
    while (varying) {
        pass.shift = (unsigned)__builtin_ctzll(varying);
        varying &= ~((uint64_t)(DIGITS - 1) << pass.shift);
        sort_by_digit(&pass, count);
    }
    release(pass.to);
    release(pass.places);
    return pass.from;
}

uint32_t *rank_descending(const uint32_t *keys, uint32_t count)
{
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++)
        largest = MAX(largest, keys[i]);
    uint32_t *next_rank = allocate((size_t)largest + 1, sizeof *next_rank);
    for (uint32_t i = 0; i < count; i++)
        next_rank[keys[i]]++;
    uint32_t above = count;
    for (size_t key = 0; key <= largest; key++)
        next_rank[key] = above -= next_rank[key];
    uint32_t *ranks = allocate(count, sizeof *ranks);
    for (uint32_t i = 0; i < count; i++)
        ranks[i] = next_rank[keys[i]]++;
    release(next_rank);
    return ranks;
}
