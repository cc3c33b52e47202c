/*
 * A refused swap counts as a step. That makes the chain symmetric, and so uniform over the simple
 * graphs; trying until a swap succeeds would favour the graphs that allow many.
 */
#include "model/rewire.h"

#include "base/memory.h"
#include "base/progress.h"
#include "graph/pair_set.h"
#include "measure/degrees.h"

enum { SWAPS_PER_EDGE = 10, FEWEST_SWAPS = 10000, AHEAD = 12, RING = 32, REPORT_EVERY = 1 << 16 };

struct swap {
    struct edge *one, *other;
    bool crossed;
};

static inline struct swap draw_swap(const struct graph *graph, struct random *random)
{
    uint64_t one = random_below(random, graph->event_count);
    uint64_t other = random_below(random, 2 * graph->event_count);
    return (struct swap){graph->events + one, graph->events + other / 2, other % 2};
}

static inline void propose(struct swap swap, struct edge proposed[2])
{
    uint32_t flip = (swap.other->u ^ swap.other->v) * swap.crossed;
    proposed[0] = (struct edge){swap.one->u, swap.other->v ^ flip};
    proposed[1] = (struct edge){swap.other->u ^ flip, swap.one->v};
}

ALWAYS_INLINE void prefetch_pairs(const struct pair_set *pairs, struct swap swap)
{
    struct edge proposed[2];
    propose(swap, proposed);
    pair_set_prefetch(pairs, *swap.one);
    pair_set_prefetch(pairs, *swap.other);
    pair_set_prefetch(pairs, proposed[0]);
    pair_set_prefetch(pairs, proposed[1]);
}

ALWAYS_INLINE void try_swap(struct pair_set *pairs, struct swap swap)
{
    struct edge proposed[2];
    propose(swap, proposed);
    if (!is_edge(proposed[0]) || !is_edge(proposed[1]) || pair_set_has(pairs, proposed[0]) ||
        pair_set_has(pairs, proposed[1]))
        return;
    pair_set_remove(pairs, *swap.one);
    pair_set_remove(pairs, *swap.other);
    pair_set_add(pairs, *swap.one = proposed[0]);
    pair_set_add(pairs, *swap.other = proposed[1]);
}

WIDE_VECTORS static void swap_edges(const struct graph *graph, uint64_t swaps, struct random random)
{
    struct pair_set pairs = pair_set_for(graph->nodes, graph->event_count);
    for (size_t i = 0; i < graph->event_count; i++) {
        pair_set_prefetch(&pairs, graph->events[MIN(i + RING, graph->event_count - 1)]);
        pair_set_add(&pairs, graph->events[i]);
    }
    progress_stage("rewiring", "swaps", swaps);
    struct swap coming[RING];
    for (size_t i = 0; i < RING; i++)
        coming[i] = draw_swap(graph, &random);
    for (uint64_t step = 0; step < swaps; step++) {
        prefetch_pairs(&pairs, coming[(step + AHEAD) % RING]);
        try_swap(&pairs, coming[step % RING]);
        struct swap drawn = coming[step % RING] = draw_swap(graph, &random);
        prefetch(drawn.one);
        prefetch(drawn.other);
        if (step % REPORT_EVERY == 0)
            progress_add(REPORT_EVERY);
    }
    pair_set_free(&pairs);
}

void rewire(struct graph *graph, uint64_t swaps, struct random random)
{
    graph_drop_announcements(graph);
    if (swaps == DEFAULT_SWAPS)
        swaps = MAX(SWAPS_PER_EDGE * graph->event_count, FEWEST_SWAPS);
    if (graph->event_count > 1)
        swap_edges(graph, swaps, random);
    uint32_t *degrees = degrees_of(graph);
    for (uint32_t node = 0; node < graph->nodes; node++)
        if (!degrees[node]) /* its announcement has left room */
            graph->events[graph->event_count++] = (struct edge){node, node};
    release(degrees);
}
