/* Double edge swaps, one after another. */
#pragma once

#include "graph/pair_set.h"

struct swap {
    struct edge *one, *other;
    bool crossed;
};

/* What the two edges would become. False if one would be a loop. */
static inline bool propose(struct swap swap, struct edge proposed[2])
{
    uint32_t flip = (swap.other->u ^ swap.other->v) * swap.crossed;
    proposed[0] = (struct edge){swap.one->u, swap.other->v ^ flip};
    proposed[1] = (struct edge){swap.other->u ^ flip, swap.one->v};
    return is_edge(proposed[0]) && is_edge(proposed[1]);
}

/* Swaps enough for their cache misses to overlap. */
enum { SWAP_BATCH = 2048 };

/* Makes those that keep the graph simple. `joined` must have every edge that they could meet. */
void try_swaps(struct pair_set *joined, const struct swap *swaps, size_t count);
