#include "model/swap.h"

ALWAYS_INLINE void prefetch_pairs(const struct pair_set *joined, struct swap swap)
{
    struct edge proposed[2];
    propose(swap, proposed);
    pair_set_prefetch(joined, *swap.one);
    pair_set_prefetch(joined, *swap.other);
    pair_set_prefetch(joined, proposed[0]);
    pair_set_prefetch(joined, proposed[1]);
}

ALWAYS_INLINE void try_swap(struct pair_set *joined, struct swap swap)
{
    struct edge proposed[2];
    if (!propose(swap, proposed) || pair_set_has(joined, proposed[0]) ||
        pair_set_has(joined, proposed[1]))
        return;
    pair_set_remove(joined, *swap.one);
    pair_set_remove(joined, *swap.other);
    pair_set_add(joined, *swap.one = proposed[0]);
    pair_set_add(joined, *swap.other = proposed[1]);
}

WIDE_VECTORS void try_swaps(struct pair_set *joined, const struct swap *swaps, size_t count)
{
    enum { PAIRS_AHEAD = 12, EDGES_AHEAD = 32 };
    struct pair_set own = *joined; /* a copy stays in registers */
    for (size_t i = 0; i < count; i++) {
        prefetch(swaps[MIN(i + EDGES_AHEAD, count - 1)].one);
        prefetch(swaps[MIN(i + EDGES_AHEAD, count - 1)].other);
        prefetch_pairs(&own, swaps[MIN(i + PAIRS_AHEAD, count - 1)]);
        try_swap(&own, swaps[i]);
    }
    *joined = own;
}
