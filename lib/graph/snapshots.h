/* The states of a growing graph at sizes spaced evenly on a log scale. */
#pragma once

#include "graph/graph.h"

enum { FIRST_SNAPSHOT = 32 };

struct snapshot {
    uint64_t at;        /* the nominal size; for the end, the number of nodes */
    struct graph graph; /* a prefix of the whole, sharing its events */
    struct graph added; /* the events since the snapshot before, over the same nodes */
    bool last;          /* no other follows, so the events may be spent */
};

struct snapshots {
    struct graph whole;
    unsigned per_doubling, step;
    uint32_t *nodes_before; /* each GRAIN of events */
    struct snapshot now;
};

/* The prefix up to the first event that reaches `size` nodes. There must be one. */
struct graph graph_grown_to(const struct graph *graph, uint64_t size);

/* With `per_doubling` 0 the only snapshot is the end. The graph must be simple. */
struct snapshots snapshots_of(const struct graph *graph, unsigned per_doubling);

/*
 * Moves `now` to the first event that reaches the next size, or to the end. After that it returns
 * false and frees its memory, so a loop must not stop early.
 */
bool snapshots_next(struct snapshots *snapshots);
