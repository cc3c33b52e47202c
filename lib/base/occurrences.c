#include "base/occurrences.h"

#include "base/memory.h"
#include "base/threads.h"

enum { BLOCK = 4096 };

WIDE_VECTORS static void count_task(void *context, struct task task)
{
    const struct occurrences job = *(struct occurrences *)context;
    for (size_t first = task.first; first < task.end; first += BLOCK) {
        uint32_t count = 0;
        for (size_t i = first, end = MIN(first + BLOCK, task.end); i < end; i++)
            count += job.values[i] == job.sought;
        job.block_counts[first / BLOCK] = count;
    }
}

struct occurrences find_occurrences(const uint32_t *values, size_t length, uint32_t sought)
{
    size_t blocks = divide_up(length, BLOCK);
    struct occurrences found = {values, sought, 0, allocate(blocks, sizeof(uint32_t))};
    parallel_for(length, 256 * (size_t)BLOCK, count_task, &found);
    for (size_t block = 0; block < blocks; block++)
        found.count += found.block_counts[block];
    return found;
}

size_t place_of_occurrence(const struct occurrences *found, uint64_t earlier)
{
    size_t place = 0;
    for (; earlier >= found->block_counts[place / BLOCK]; place += BLOCK)
        earlier -= found->block_counts[place / BLOCK];
    while (found->values[place] != found->sought || earlier--)
        place++;
    return place;
}
