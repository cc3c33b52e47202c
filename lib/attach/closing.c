/*
 * Lists of neighbours in order of time need no times. A node walks down its own list and marks each
 * neighbour that it passes, so at each edge the marks are its neighbours of that moment. The other
 * end's list is then searched for a mark, up to this edge. The end with the shorter list is the one
 * searched.
 */
#include "attach/closing.h"

#include "base/memory.h"
#include "base/progress.h"
#include "measure/degrees.h"

#include <stdatomic.h>
#include <string.h>

enum { AHEAD = 48, FIRST_ENTRIES = 6, NODE_GRAIN = 256 };

struct lists {
    uint32_t nodes;
    size_t *starts; /* of each node's list, and the end of the last */
    uint32_t *targets;
};

/* Appends each edge to both lists. `next` has the place of each list's next entry. */
static void append_edges(uint32_t *targets, size_t *next, const struct graph *part)
{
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
}

/*
 * Builds the lists where the events were, with room for only half of them besides. The late half
 * moves out, the early half is listed in its place, and those lists spread out to take the rest.
 */
static struct lists lists_in_place(const struct graph *graph)
{
    size_t half = graph->event_count / 2, rest = graph->event_count - half;
    struct graph early = {graph->events, half, graph->nodes};
    struct graph late = {graph->events + half, rest, graph->nodes};
    uint32_t *early_degrees = degrees_of(&early), *late_degrees = degrees_of(&late);
    late.events =
        memcpy(allocate(rest, sizeof *late.events), late.events, rest * sizeof *late.events);
    struct lists lists = {graph->nodes, .targets = (uint32_t *)graph->events};
    size_t *next = NEW(lists.starts, (size_t)graph->nodes + 1) + 1;
    for (size_t node = 0, place = 2 * rest; node < graph->nodes; place += early_degrees[node++])
        next[node] = place;
    append_edges(lists.targets, next, &early);
    for (size_t node = 0, place = 0; node < graph->nodes; node++) {
        size_t length = early_degrees[node];
        memmove(lists.targets + place, lists.targets + next[node] - length,
                length * sizeof *lists.targets);
        next[node] = place + length;
        place += length + late_degrees[node];
    }
    append_edges(lists.targets, next, &late);
    release(late.events);
    release(early_degrees);
    release(late_degrees);
    return lists;
}

struct search {
    struct lists lists;
    uint64_t **marks;         /* for each worker, a bit for each node */
    _Atomic uint64_t *closes; /* if wanted, a bit for each entry; set at one end of the edge */
    _Atomic uint64_t closed;
};

static inline bool has_bit(const uint64_t *bits, size_t place)
{
    return bits[place / 64] >> place % 64 & 1;
}

static inline void set_bit(uint64_t *bits, size_t place)
{
    bits[place / 64] |= (uint64_t)1 << place % 64;
}

/* Two steps, since the place of a list must arrive before the list can be fetched. */
ALWAYS_INLINE void prefetch_list(struct lists lists, size_t near, size_t far)
{
    const uint32_t *list = lists.targets + lists.starts[lists.targets[near]];
    prefetch(&lists.starts[lists.targets[far]]);
    prefetch(&lists.starts[lists.targets[far] + 1]);
    prefetch(list);
    prefetch(list + FIRST_ENTRIES - 1);
}

ALWAYS_INLINE uint64_t close_at(struct search *search, struct lists lists, uint64_t *marks,
                                uint32_t node)
{
    size_t first = lists.starts[node], end = lists.starts[node + 1];
    size_t last = lists.starts[lists.nodes] - 1;
    uint64_t closed = 0;
    set_bit(marks, node); /* which ends a search at the edge itself */
    for (size_t place = first; place < end; place++) {
        prefetch_list(lists, MIN(place + AHEAD, last), MIN(place + 2 * (size_t)AHEAD, last));
        uint32_t other = lists.targets[place];
        size_t length = lists.starts[other + 1] - lists.starts[other];
        if (length < end - first + (other > node)) {
            const uint32_t *met = lists.targets + lists.starts[other];
            while (!has_bit(marks, *met))
                met++;
            closed += *met != node;
            if (search->closes && *met != node)
                search->closes[place / 64] |= (uint64_t)1 << place % 64;
        }
        set_bit(marks, other);
    }
    for (size_t place = first; place < end; place++)
        marks[lists.targets[place] / 64] = 0;
    marks[node / 64] = 0;
    return closed;
}

WIDE_VECTORS static void search_task(void *context, struct task task)
{
    struct search *search = context;
    uint64_t *marks = search->marks[task.worker], closed = 0;
    if (!marks)
        marks = NEW(search->marks[task.worker], divide_up(search->lists.nodes, 64));
    for (size_t node = task.first; node < task.end; node++)
        closed += close_at(search, search->lists, marks, (uint32_t)node);
    search->closed += closed;
    progress_add(task.end - task.first);
}

static void count_inner(const struct graph *graph, const size_t *ends, size_t count,
                        struct closing *closing)
{
    uint64_t *joined = allocate(divide_up(graph->nodes, 64), sizeof *joined);
    for (size_t range = 0, i = 0; range < count; range++) {
        uint64_t inner = 0;
        for (size_t end = ends[range]; i < end; i++) {
            struct edge event = graph->events[i];
            if (has_bit(joined, event.u) & has_bit(joined, event.v)) {
                inner += is_edge(event);
            } else if (is_edge(event)) {
                set_bit(joined, event.u);
                set_bit(joined, event.v);
            }
        }
        closing[range].inner = inner;
    }
    release(joined);
}

/* Finds each edge's two entries by going through the lists as they were filled. */
static void count_closed(struct search *search, const struct graph *graph, const size_t *ends,
                         size_t count, struct closing *closing)
{
    size_t *next = search->lists.starts;
    const uint64_t *closes = (const uint64_t *)search->closes;
    for (size_t range = 0, i = 0; range < count; range++)
        for (; i < ends[range]; i++) {
            struct edge event = graph->events[i];
            struct edge coming = graph->events[MIN(i + AHEAD, graph->event_count - 1)];
            prefetch(&next[coming.u]);
            prefetch(&next[coming.v]);
            if (is_edge(event))
                closing[range].closed +=
                    has_bit(closes, next[event.u]++) | has_bit(closes, next[event.v]++);
        }
}

struct closing *closing_of(const struct graph *graph, const size_t *ends, size_t count,
                           enum event_use use)
{
    struct closing *closing = allocate(count, sizeof *closing);
    count_inner(graph, ends, count, closing);
    if (graph->two_sided || !graph->event_count)
        return closing;
    progress_stage("closing triangles", "nodes", graph->nodes);
    struct graph spent = {graph->events, graph->event_count, graph->nodes};
    if (count > 1 || use == KEEP_EVENTS)
        spent = graph_copy(&spent);
    struct search search = {lists_in_place(&spent)};
    unsigned workers = threads_here();
    NEW(search.marks, workers);
    if (count > 1)
        NEW(search.closes, divide_up(2 * graph->event_count, 64));
    parallel_for(graph->nodes, NODE_GRAIN, search_task, &search);
    if (count > 1)
        count_closed(&search, graph, ends, count, closing);
    else
        closing->closed = search.closed;
    for (unsigned worker = 0; worker < workers; worker++)
        release(search.marks[worker]);
    release(search.marks);
    release(search.closes);
    release(search.lists.starts);
    if (spent.events != graph->events)
        graph_free(&spent);
    return closing;
}
