/* For each node of the π-ν model, the later nodes that joined it. */
#pragma once

#include "base/memory.h"

#include <string.h>

enum { FEW_FOLLOWERS = 7, FIRST_LIST_SIZE = 16 };

/* A few lie beside their count. More lie in the pool, and move when full to twice the room. */
struct follower_list {
    uint32_t count;
    union {
        uint32_t few[FEW_FOLLOWERS];
        uint64_t start __attribute__((packed));
    };
};

struct followers {
    struct follower_list *lists;
    uint32_t *pool;
    uint64_t pool_used;
};

static inline uint32_t *followers_of(const struct followers *followers, uint32_t node)
{
    struct follower_list *list = &followers->lists[node];
    bool pooled = list->count > FEW_FOLLOWERS;
    uint32_t *choices[] = {list->few, followers->pool + list->start * pooled};
    return choices[pooled]; /* no branch could be predicted */
}

static inline void add_follower(struct followers *followers, uint32_t node, uint32_t follower)
{
    struct follower_list *list = &followers->lists[node];
    uint32_t count = list->count, *members = followers_of(followers, node);
    if (UNLIKELY((count == FEW_FOLLOWERS) |
                 ((count >= FIRST_LIST_SIZE) & !(count & (count - 1))))) {
        uint64_t start = followers->pool_used;
        RESERVE(followers->pool, followers->pool_used += MAX(2 * (uint64_t)count, FIRST_LIST_SIZE));
        members =
            memcpy(followers->pool + start, followers_of(followers, node), count * sizeof *members);
        list->start = start;
    }
    members[list->count++] = follower;
}

ALWAYS_INLINE void prefetch_list_end(const struct followers *followers, uint32_t node)
{
    prefetch(followers_of(followers, node) + followers->lists[node].count);
}
