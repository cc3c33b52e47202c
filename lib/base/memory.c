#include "base/memory.h"

#include "base/cgroup.h"
#include "base/message.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

/* Stands before each array, and keeps a mapped one aligned to cache lines. */
struct header {
    size_t bytes;  /* of the array */
    size_t mapped; /* of the mapping; 0 for an array on the heap */
    char padding[48];
};

static _Atomic size_t mapped_in_all;

double memory_limit(void)
{
    double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return MIN(machine, cgroup_bytes());
}

static _Noreturn void out_of_memory(double bytes)
{
    fail("out of memory: no room for %.0f MB more", bytes / 1e6 + 0.5);
}

static struct header *header_of(void *array)
{
    return (struct header *)array - 1;
}

static bool worth_mapping(size_t bytes)
{
#ifdef NG_SANITIZE /* the sanitizers watch only the heap */
    return bytes >= (size_t)1 << 31;
#else
    return bytes >= HUGE_PAGE / 3;
#endif
}

/* Maps `bytes`, moving the pages of `old` there if it is given. */
static struct header *map(struct header *old, size_t bytes)
{
    size_t length = divide_up(bytes + sizeof *old, HUGE_PAGE) * HUGE_PAGE;
    size_t added = length - (old ? old->mapped : 0);
    if ((double)(atomic_fetch_add(&mapped_in_all, added) + added) > memory_limit())
        fail("out of memory: no room for %.0f MB more, within the %.0f MB that this job may use",
             (double)bytes / 1e6 + 0.5, memory_limit() / 1e6);
    struct header *header =
#ifdef MREMAP_MAYMOVE
        old ? mremap(old, old->mapped, length, MREMAP_MAYMOVE) :
#endif
            mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (header == MAP_FAILED)
        out_of_memory((double)bytes);
#ifdef MADV_HUGEPAGE
    madvise(header, length, MADV_HUGEPAGE);
#endif
    header->bytes = bytes;
    header->mapped = length;
    return header;
}

static size_t bytes_of(size_t count, size_t size)
{
    if ((uint128)count * size > SIZE_MAX / 4)
        out_of_memory((double)count * (double)size);
    return count * size;
}

void *allocate(size_t count, size_t size)
{
    size_t bytes = bytes_of(count, size);
    if (worth_mapping(bytes))
        return map(NULL, bytes) + 1;
    struct header *header = calloc(1, sizeof *header + bytes);
    if (!header)
        out_of_memory((double)bytes);
    header->bytes = bytes;
    return header + 1;
}

void release(void *array)
{
    if (!array)
        return;
    struct header *header = header_of(array);
    mapped_in_all -= header->mapped;
    if (header->mapped)
        munmap(header, header->mapped);
    else
        free(header);
}

void *resize(void *array, size_t count, size_t size)
{
    if (!array)
        return allocate(count, size);
    struct header *old = header_of(array);
    size_t bytes = bytes_of(count, size);
#ifdef MREMAP_MAYMOVE
    if (old->mapped && bytes >= old->bytes)
        return map(old, bytes) + 1;
#endif
    void *moved = memcpy(allocate(count, size), array, MIN(bytes, old->bytes));
    release(array);
    return moved;
}

void *reserve(void *array, size_t count, size_t size)
{
    if (array && bytes_of(count, size) <= header_of(array)->bytes)
        return array;
    /* A mapping grows without being copied, so it can afford small steps. */
    return resize(array, count + (worth_mapping(count * size) ? count / 4 : count + 4), size);
}
