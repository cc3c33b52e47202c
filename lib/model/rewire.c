/*
 * A refused swap counts as a step. That makes the chain symmetric, and so uniform over the simple
 * graphs; trying until a swap succeeds would favour the graphs that allow many.
 */
#include "model/rewire.h"

#include "base/memory.h"
#include "base/progress.h"
#include "measure/degrees.h"
#include "model/shuffle.h"
#include "model/swap_round.h"

enum { SWAPS_PER_EDGE = 10, FEWEST_SWAPS = 10000, FEWEST_EDGES_FOR_ROUNDS = 1 << 20 };

static const double MOST_CROWDING_FOR_ROUNDS = 0.03;

static void swap_one_by_one(const struct graph *graph, uint64_t swaps, struct random random)
{

    struct edge *edges = graph->events;
    size_t count = graph->event_count;
    struct pair_set joined = pair_set_for(graph->nodes, count);
    pair_set_add_all(&joined, edges, count);
    for (uint64_t now; (now = MIN(swaps, SWAP_BATCH)); swaps -= now) {
        struct swap batch[SWAP_BATCH];
        for (size_t i = 0; i < now; i++) {
            uint64_t one = random_below(&random, count), other = random_below(&random, 2 * count);
            batch[i] = (struct swap){edges + one, edges + other / 2, other % 2};
        }
        try_swaps(&joined, batch, now);
        progress_add(now);
    }
    pair_set_free(&joined);
}

/* A quarter of the edges sit out each round, which keeps it within 20 bytes an edge. */
static void swap_in_rounds(struct graph *graph, uint64_t swaps, struct random random)
{
    for (uint64_t now; (now = MIN(swaps, graph->event_count / 8 * 3)); swaps -= now) {
        shuffle_events(graph, random_part(random, 2 * swaps));
        swap_round(graph, now, random_part(random, 2 * swaps + 1));
        progress_add(now);
    }
}

/* The chance that a proposed pair is joined already, for a sample of the ends. */
static double crowding(const struct graph *graph, const uint32_t *degrees, struct random random)
{
    enum { SAMPLE = 4096 };
    double sum = 0, ends = 2 * (double)graph->event_count;
    for (size_t i = 0; i < SAMPLE; i++) {
        uint32_t one = ((uint32_t *)graph->events)[random_below(&random, 2 * graph->event_count)];
        uint32_t other = ((uint32_t *)graph->events)[random_below(&random, 2 * graph->event_count)];
        double expected = (double)degrees[one] * degrees[other] / ends;
        sum += expected / (1 + expected);
    }
    return sum / SAMPLE;
}

/* Rounds lose where the graph fits the cache, or so many swaps collide that most must wait. */
void rewire(struct graph *graph, uint64_t swaps, struct random random)
{
    graph_drop_announcements(graph);
    uint32_t *degrees = degrees_of(graph);
    if (swaps == DEFAULT_SWAPS)
        swaps = MAX(SWAPS_PER_EDGE * graph->event_count, FEWEST_SWAPS);
    progress_stage("rewiring", "swaps", swaps);
    if (graph->event_count >= FEWEST_EDGES_FOR_ROUNDS &&
        crowding(graph, degrees, random) <= MOST_CROWDING_FOR_ROUNDS)
        swap_in_rounds(graph, swaps, random);
    else if (graph->event_count > 1)
        swap_one_by_one(graph, swaps, random);
    for (uint32_t node = 0; node < graph->nodes; node++)
        if (!degrees[node])
            APPEND(graph->events, graph->event_count, (struct edge){node, node});
    release(degrees);
}
