/* Growth events (Pálovics and Benczúr, Table 3). */
#pragma once

#include "graph/graph.h"
#include "graph/node_set.h"

/* An edge's type is the number of nodes that it brings. */
enum event_type { EVENT_H, EVENT_I, EVENT_R, EVENT_Z, EVENT_TYPES };

struct event_counts {
    uint64_t of[EVENT_TYPES];
};

static inline char event_letter(enum event_type type)
{
    return "HIRZ"[type];
}

/* The type of an event in a simple graph that had `nodes` nodes before it. */
static inline enum event_type event_type_of(struct edge event, uint32_t nodes)
{
    return is_edge(event) ? (enum event_type)(nodes_after(event, nodes) - nodes) : EVENT_Z;
}

static inline uint64_t counted_nodes(struct event_counts counts)
{
    return counts.of[EVENT_Z] + counts.of[EVENT_I] + 2 * counts.of[EVENT_R];
}

static inline uint64_t counted_edges(struct event_counts counts)
{
    return counts.of[EVENT_H] + counts.of[EVENT_I] + counts.of[EVENT_R];
}

/* Adds the events that follow those already counted. */
void count_events(struct event_counts *counts, const struct graph *added);

/* Starts zeroed. */
struct growth {
    struct event_counts counts;
    uint32_t isolated;
    struct node_set alone; /* the nodes that still have no edge */
};

/* As count_events(), and follows the isolated nodes too. */
void growth_add(struct growth *growth, const struct graph *added);

/* The letter of each event. */
char *event_letters(const struct graph *graph);
