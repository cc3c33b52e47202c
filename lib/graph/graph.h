/*
 * A growing graph: its events in time order, over nodes numbered from 0 in order of first mention.
 * A prefix of the events is therefore a graph too, over a prefix of the nodes.
 */
#pragma once

#include "base/compiler.h"

#define MAX_NODES (UINT32_MAX - 1)
#define NO_NODE UINT32_MAX

/* With u == v this is no edge: it announces the node. */
struct edge {
    uint32_t u, v;
};

struct graph {
    struct edge *events;
    size_t event_count;
    uint32_t nodes;
};

/* Events for one task of a parallel loop. */
enum { EVENT_GRAIN = 1 << 16 };

static inline bool is_edge(struct edge event)
{
    return event.u != event.v;
}

/* The number of nodes after `event`, given the number before. */
static inline uint32_t nodes_after(struct edge event, uint32_t nodes)
{
    return MAX(nodes, MAX(event.u, event.v) + 1);
}

/* Moves the events to keep to the front of events[0, count), in order, and returns their number. */
typedef size_t event_filter(void *context, struct edge *events, size_t count, size_t task);

/* Runs `filter` on all cores, in tasks of `grain` events, and closes the gaps. */
void graph_filter(struct graph *graph, size_t grain, event_filter *filter, void *context);

/* Leaves only the edges. Nodes may then be unmentioned, or mentioned out of order. */
void graph_drop_announcements(struct graph *graph);

/* Restores the numbering after events were moved or dropped. Returns each node's former number. */
uint32_t *graph_renumber(struct graph *graph);
