#include "attach/timelines.h"

#include "base/memory.h"
#include "measure/degrees.h"

#include <string.h>

/* Lists each edge at both ends. Returns where each list starts, and where the last one ends. */
static size_t *list_edges(const struct graph *part, const uint32_t *degrees, uint32_t *targets)
{
    enum { AHEAD = 48 };
    size_t *starts = allocate((size_t)part->nodes + 1, sizeof *starts), *next = starts + 1;
    for (size_t node = 0, place = 0; node < part->nodes; place += degrees[node++])
        next[node] = place;
    const struct edge *events = part->events;
    for (size_t i = 0, count = part->event_count; i < count; i++) {
        struct edge far = events[MIN(i + 2 * (size_t)AHEAD, count - 1)];
        struct edge near = events[MIN(i + AHEAD, count - 1)], event = events[i];
        prefetch(&next[far.u]);
        prefetch(&next[far.v]);
        prefetch(&targets[next[near.u]]);
        prefetch(&targets[next[near.v]]);
        if (is_edge(event)) {
            targets[next[event.u]++] = event.v;
            targets[next[event.v]++] = event.u;
        }
    }
    return starts;
}

struct early_lists timelines_begin(const struct graph *graph)
{
    struct graph part = {graph->events, divide_up(graph->event_count, 2), graph->nodes};
    struct early_lists early = {degrees_of(&part)};
    release(list_edges(&part, early.degrees, NEW(early.targets, 2 * part.event_count)));
    return early;
}

/*
 * The later half is listed over the earlier half's events, which are no longer needed. Then each
 * node's two lists are joined, last node first, so that none is overwritten before it has moved.
 */
struct adjacency timelines_finish(const struct graph *graph, struct early_lists early,
                                  uint32_t *room)
{
    size_t half = divide_up(graph->event_count, 2), early_end = 0;
    struct graph late = {graph->events + half, graph->event_count - half, graph->nodes};
    uint32_t *late_degrees = degrees_of(&late);
    size_t *starts = list_edges(&late, late_degrees, room);
    for (size_t node = 0; node < graph->nodes; node++)
        early_end += early.degrees[node];
    for (size_t node = graph->nodes; node-- > 0;) {
        starts[node + 1] += early_end;
        memmove(room + starts[node] + early_end, room + starts[node],
                late_degrees[node] * sizeof *room);
        early_end -= early.degrees[node];
        if (early.degrees[node])
            memcpy(room + starts[node] + early_end, early.targets + early_end,
                   early.degrees[node] * sizeof *room);
    }
    release(late_degrees);
    release(early.degrees);
    release(early.targets);
    return (struct adjacency){graph->nodes, starts, room};
}
