/*
 * A growing graph: its events in time order, over nodes numbered from 0 in order of first mention.
 * A prefix of the events is therefore a graph too, over a prefix of the nodes.
 */
#pragma once

#include "base/threads.h"
#include "graph/times.h"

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
    bool directed, two_sided;
    struct times times;
};

/* Events that are no longer needed can be overwritten, which saves a copy of them. */
enum event_use { KEEP_EVENTS, SPEND_EVENTS };

static inline bool is_edge(struct edge event)
{
    return event.u != event.v;
}

/* The number of nodes after `event`, given the number before. */
static inline uint32_t nodes_after(struct edge event, uint32_t nodes)
{
    return MAX(nodes, MAX(event.u, event.v) + 1);
}

/* The number of nodes before each task of GRAIN events, and after the last. There were `nodes`. */
uint32_t *graph_nodes_before(const struct graph *graph, uint32_t nodes);

/* Events [first, end) with their times, over the same nodes. It shares the graph's arrays. */
struct graph graph_part(const struct graph *graph, size_t first, size_t end);

/* Drops all other events. The nodes then need graph_renumber(). */
void graph_keep_part(struct graph *graph, size_t first, size_t end);

/* A graph with arrays of its own, for graph_free(). */
struct graph graph_copy(const struct graph *graph);
void graph_free(struct graph *graph);
void graph_forget_times(struct graph *graph);

/* `time` is used if the graph has times, and must not be before the last. */
void graph_append(struct graph *graph, struct edge event, instant time);

/* The number of events before `time`. O(log events). */
size_t events_before(const struct graph *graph, instant time);

/* Says which of a task's events stay: stays[0] is for events[task.first]. It may change them. */
typedef void event_filter(void *context, struct edge *events, struct task task, bool *stays);

/* Runs `filter` on all cores, in tasks of GRAIN events, and closes the gaps, in the times too. */
void graph_filter(struct graph *graph, event_filter *filter, void *context);

/* Leaves only the edges. Nodes may then be unmentioned, or mentioned out of order. */
void graph_drop_announcements(struct graph *graph);

/* Restores the numbering after events were moved or dropped. Returns each node's former number. */
uint32_t *graph_renumber(struct graph *graph);
