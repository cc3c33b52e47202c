/*
 * Lists of neighbours in order of time need no times. A node walks down its own list and marks each
 * neighbour that it passes, so at each edge the marks are its neighbours of that moment. The other
 * end's list is then searched for a mark, up to this edge. The end with the shorter list is the one
 * searched.
 */
#include "attach/closing.h"

#include "attach/newcomers.h"
#include "base/memory.h"
#include "base/progress.h"

#include <stdatomic.h>

enum { AHEAD = 48, FIRST_ENTRIES = 6, NODE_GRAIN = 256 };

struct search {
    struct adjacency lists;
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
ALWAYS_INLINE void prefetch_list(struct adjacency lists, size_t near, size_t far)
{
    const uint32_t *list = lists.targets + lists.starts[lists.targets[near]];
    prefetch(&lists.starts[lists.targets[far]]);
    prefetch(&lists.starts[lists.targets[far] + 1]);
    prefetch(list);
    prefetch(list + FIRST_ENTRIES - 1);
}

ALWAYS_INLINE uint64_t close_at(struct search *search, struct adjacency lists, uint64_t *marks,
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
    struct newcomers seen = {0};
    for (size_t range = 0, i = 0; range < count; range++) {
        uint64_t inner = 0;
        for (size_t end = ends[range]; i < end; i++) {
            struct edge event = graph->events[i];
            inner += next_newcomer(&seen, graph, event) == NO_NODE && is_edge(event);
        }
        closing[range].inner = inner;
    }
    release(seen.alone.words);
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
            if (is_edge(event)) {
                closing[range].closed += has_bit(closes, next[event.u]++);
                closing[range].closed += has_bit(closes, next[event.v]++);
            }
        }
}

struct closing_job closing_begin(const struct graph *graph, const size_t *ends, size_t count)
{
    struct closing_job job = {graph, ends, count, .early = timelines_begin(graph)};
    count_inner(graph, ends, count, NEW(job.counts, count));
    return job;
}

struct closing *closing_finish(struct closing_job job, enum event_use use)
{
    const struct graph *graph = job.graph;
    progress_stage("closing triangles", "nodes", graph->nodes);
    uint32_t *spare = NULL;
    if (job.count > 1 || use == KEEP_EVENTS)
        NEW(spare, 2 * graph->event_count);
    struct search search = {
        timelines_finish(graph, job.early, spare ? spare : (uint32_t *)graph->events)};
    unsigned workers = threads_here();
    NEW(search.marks, workers);
    if (job.count > 1)
        NEW(search.closes, divide_up(2 * graph->event_count, 64));
    if (!graph->two_sided) /* which has no triangles, but takes the longest to show it */
        parallel_for(graph->nodes, NODE_GRAIN, search_task, &search);
    if (job.count > 1)
        count_closed(&search, graph, job.ends, job.count, job.counts);
    else
        job.counts->closed = search.closed;
    for (unsigned worker = 0; worker < workers; worker++)
        release(search.marks[worker]);
    release(search.marks);
    release(search.closes);
    release(search.lists.starts);
    release(spare);
    return job.counts;
}
