/*
 * Plays a range of a simple graph's events again and again, as steps in which nodes are chosen.
 *
 * A step is the edges of one time, or one edge if there are no times. If its first edge brings a
 * newcomer, an end with no edge yet, it goes on while the edges touch that node. A choice is an end
 * that had an edge before the step. Its rivals are all such nodes, with their degrees of then.
 */
#pragma once

#include "attach/powers.h"
#include "attach/sides.h"

struct replay {
    struct graph graph;
    enum side side;        /* the nodes of the other side keep degree 0, and so are never rivals */
    uint64_t *step_starts; /* a bit for each event, and one after the last */
    size_t first, end;     /* the events whose choices count */
    size_t step;           /* the start of the step that holds `first` */

    /* Between passes, these stand as they did before that step. */
    uint32_t *degrees;
    uint64_t *counts;  /* of the nodes of each degree above 0 */
    uint32_t *present; /* the degrees that have any */
    size_t present_count;

    struct power *powers; /* a cache for the passes */
};

/* With an empty range at the start. The events stay the caller's. One side needs a two-sided graph.
 */
struct replay replay_of(const struct graph *graph, enum side side);
void replay_free(struct replay *replay);

/* Moves on to a later range, in time that does not depend on the number of nodes. */
void replay_range(struct replay *replay, size_t first, size_t end);

static inline bool counts_first(const struct replay *replay, struct edge event)
{
    return is_edge(event) && replay->side != SECOND_SIDE;
}

static inline bool counts_second(const struct replay *replay, struct edge event)
{
    return is_edge(event) && replay->side != FIRST_SIDE;
}

/* The start of the first step after event `event`. */
static inline size_t step_after(const struct replay *replay, size_t event)
{
    size_t word = (event + 1) / 64;
    uint64_t bits = replay->step_starts[word] & UINT64_MAX << (event + 1) % 64;
    while (UNLIKELY(!bits))
        bits = replay->step_starts[++word];
    return 64 * word + (size_t)__builtin_ctzll(bits);
}

/* What a pass does at each step, in this order. */
struct replay_visitor {
    void (*choose)(void *pass, uint32_t node, uint32_t degree); /* degree 0 is no choice */
    void (*weigh)(void *pass, double choices);                  /* only if there were any */
    void (*raise)(void *pass, uint32_t node, uint32_t degree);  /* from this degree, by one */

    /* What the visitor keeps for each node, if anything, so that it can be fetched early. */
    const void *records;
    size_t record_size;
};

ALWAYS_INLINE void prefetch_record(struct replay_visitor visitor, uint32_t node)
{
    const char *record = (const char *)visitor.records + node * visitor.record_size;
    prefetch(record);
    prefetch(record + visitor.record_size - 1);
}

/* Takes back the events from the range's first step up to `end`. */
void replay_rewind(struct replay *replay, size_t end);

/* One pass over the range. It is inlined so that the visitor's functions are too. */
ALWAYS_INLINE void replay_pass(struct replay *replay, struct replay_visitor visitor, void *pass)
{
    enum { AHEAD = 24 };
    const struct edge *events = replay->graph.events;
    uint32_t *degrees = replay->degrees;
    size_t start = replay->step, first = replay->first, end = replay->end;
    while (first < end) {
        size_t next = step_after(replay, first), choices = 0;
        for (; first < MIN(next, end); first++) {
            struct edge event = events[first], coming = events[MIN(first + AHEAD, end - 1)];
            prefetch(&degrees[coming.u]);
            prefetch(&degrees[coming.v]);
            if (visitor.record_size) {
                prefetch_record(visitor, coming.u);
                prefetch_record(visitor, coming.v);
            }
            if (!is_edge(event))
                continue;
            choices += (size_t)(degrees[event.u] > 0) + (degrees[event.v] > 0);
            visitor.choose(pass, event.u, degrees[event.u]);
            visitor.choose(pass, event.v, degrees[event.v]);
        }
        if (choices)
            visitor.weigh(pass, (double)choices);
        for (; next < end && start < next; start++) {
            struct edge event = events[start];
            if (counts_first(replay, event))
                visitor.raise(pass, event.u, degrees[event.u]++);
            if (counts_second(replay, event))
                visitor.raise(pass, event.v, degrees[event.v]++);
        }
    }
    replay_rewind(replay, start);
}
