#include "graph/graph.h"

#include "base/memory.h"
#include "base/pipeline.h"

#include <stdatomic.h>
#include <string.h>

struct scanning {
    const struct edge *events;
    uint32_t *nodes_before;
};

WIDE_VECTORS static void find_highest(void *context, struct task task)
{
    const struct scanning *job = context;
    uint32_t nodes = 0;
    for (size_t i = task.first; i < task.end; i++)
        nodes = nodes_after(job->events[i], nodes);
    job->nodes_before[task.index + 1] = nodes;
}

uint32_t *graph_nodes_before(const struct graph *graph, uint32_t nodes)
{
    size_t tasks = divide_up(graph->event_count, GRAIN);
    uint32_t *before = allocate(tasks + 1, sizeof *before);
    parallel_for(graph->event_count, GRAIN, find_highest,
                 &(struct scanning){graph->events, before});
    for (size_t task = 0; task <= tasks; task++)
        before[task] = nodes = MAX(nodes, before[task]);
    return before;
}

/* The events, whole times and fractions are three columns of 64-bit words, and are moved alike. */
enum { COLUMNS = 3 };
typedef uint64_t word __attribute__((may_alias, aligned(4)));

static word *column_of(const struct graph *graph, size_t column)
{
    void *columns[COLUMNS] = {graph->events, graph->times.whole, graph->times.fractions};
    return columns[column];
}

struct graph graph_part(const struct graph *graph, size_t first, size_t end)
{
    struct graph part = *graph;
    part.events += first;
    part.event_count = end - first;
    if (part.times.whole)
        part.times.whole += first;
    if (part.times.fractions)
        part.times.fractions += first;
    return part;
}

void graph_keep_part(struct graph *graph, size_t first, size_t end)
{
    for (size_t column = 0; first && column < COLUMNS && column_of(graph, column); column++)
        memmove(column_of(graph, column), column_of(graph, column) + first,
                (end - first) * sizeof(word));
    graph->event_count = end - first;
}

static void *copy_of(const void *array, size_t count, size_t size)
{
    return array ? memcpy(allocate(count, size), array, count * size) : NULL;
}

struct graph graph_copy(const struct graph *graph)
{
    struct graph copy = *graph;
    copy.events = copy_of(graph->events, graph->event_count, sizeof *copy.events);
    copy.times.whole = copy_of(graph->times.whole, graph->event_count, sizeof(int64_t));
    copy.times.fractions = copy_of(graph->times.fractions, graph->event_count, sizeof(uint64_t));
    return copy;
}

void graph_forget_times(struct graph *graph)
{
    release(graph->times.whole);
    release(graph->times.fractions);
    graph->times.whole = NULL;
    graph->times.fractions = NULL;
}

void graph_free(struct graph *graph)
{
    graph_forget_times(graph);
    release(graph->events);
    graph->events = NULL;
}

void graph_append(struct graph *graph, struct edge event, instant time)
{
    size_t last = graph->event_count++;
    instant whole = divide_instant(time, TIME_SCALE);
    RESERVE(graph->events, last + 1)[last] = event;
    if (graph->times.whole)
        RESERVE(graph->times.whole, last + 1)[last] = (int64_t)whole;
    if (graph->times.fractions)
        RESERVE(graph->times.fractions, last + 1)[last] = (uint64_t)(time - whole * TIME_SCALE);
}

size_t events_before(const struct graph *graph, instant time)
{
    size_t low = 0, high = graph->event_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (time_of(&graph->times, middle) < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Filtering and renumbering both pass the events through a pipeline, a task of GRAIN at a time. */
struct event_pass {
    struct graph *graph;
    size_t tasks; /* handed out so far */
};

struct event_block {
    struct task task;
    void *items;  /* what one stage leaves for the next */
    size_t count; /* of those */
    size_t place; /* in the filtered graph */
};

static bool next_task(void *context, void *block)
{
    struct event_pass *job = context;
    size_t first = job->tasks * GRAIN, events = job->graph->event_count;
    ((struct event_block *)block)->task =
        (struct task){first, MIN(first + GRAIN, events), job->tasks++};
    return first < events;
}

static void dispose(void *block)
{
    release(((struct event_block *)block)->items);
}

struct filtering {
    struct event_pass pass;
    event_filter *filter;
    void *context;
    size_t kept;
};

/* Each word is written, and overwritten unless it stays: no branch could be predicted. */
static size_t gather(word *kept, const word *words, const bool *stays, size_t count)
{
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        kept[end] = words[i];
        end += stays[i];
    }
    return end;
}

/* A block's items are its task's flags, and then what stays of each column. */
static word *kept_of(const struct event_block *block, size_t column)
{
    size_t length = block->task.end - block->task.first;
    return (word *)block->items + divide_up(length, sizeof(word)) + column * length;
}

static void filter_block(void *context, void *next)
{
    const struct filtering *job = context;
    const struct graph *graph = job->pass.graph;
    struct event_block *block = next;
    size_t length = block->task.end - block->task.first;
    if (!block->items) /* the first task is the longest */
        block->items =
            allocate(divide_up(length, sizeof(word)) + length * (graph->times.whole ? COLUMNS : 1),
                     sizeof(word));
    job->filter(job->context, graph->events, block->task, block->items);
    for (size_t column = 0; column < COLUMNS && column_of(graph, column); column++)
        block->count = gather(kept_of(block, column), column_of(graph, column) + block->task.first,
                              block->items, length);
}

static void place_block(void *context, void *next)
{
    struct filtering *job = context;
    struct event_block *block = next;
    block->place = job->kept;
    job->kept += block->count;
}

/* What it overwrites belonged to blocks that have been filtered. */
static void store_block(void *context, void *next)
{
    const struct event_block *block = next;
    const struct graph *graph = ((struct event_pass *)context)->graph;
    for (size_t column = 0; column < COLUMNS && column_of(graph, column); column++)
        memcpy(column_of(graph, column) + block->place, kept_of(block, column),
               block->count * sizeof(word));
}

void graph_filter(struct graph *graph, event_filter *filter, void *context)
{
    static const struct pipeline stages = {
        sizeof(struct event_block),
        next_task,
        {{PARALLEL, filter_block}, {IN_ORDER, place_block}, {PARALLEL, store_block}},
        dispose};
    struct filtering job = {{graph}, filter, context};
    pipeline_run(&stages, &job);
    graph->event_count = job.kept;
}

static void keep_edges(void *context, struct edge *events, struct task task, bool *stays)
{
    for (size_t i = task.first; i < task.end; i++)
        stays[i - task.first] = is_edge(events[i]);
}

void graph_drop_announcements(struct graph *graph)
{
    graph_filter(graph, keep_edges, NULL);
}

struct renumbering {
    struct event_pass pass;
    struct new_numbers numbering;
    uint32_t nodes;
};

enum { AHEAD = 32 };

struct new_numbers new_numbers_for(uint32_t nodes)
{
    return (struct new_numbers){allocate(nodes, sizeof(uint32_t)),
                                allocate((size_t)nodes + 1, sizeof(uint32_t))};
}

/*
 * Returns the node's new number, and gives it the next one if it has none. That cannot be
 * predicted, so there is no branch: every node is noted as the next, and only a new one is counted.
 */
ALWAYS_INLINE uint32_t number_node(struct new_numbers numbering, uint32_t node, uint32_t *nodes)
{
    uint32_t ordinal = atomic_load_explicit(&numbering.ordinals[node], memory_order_relaxed);
    numbering.former[*nodes] = node;
    *nodes += !ordinal;
    ordinal = ordinal ? ordinal : *nodes;
    atomic_store_explicit(&numbering.ordinals[node], ordinal, memory_order_relaxed);
    return ordinal - 1;
}

/*
 * On all cores: renumbers the ends whose nodes have their numbers, and lists the others to wait for
 * their turn. Again without a branch: an unknown end is moved by 0, and every end is written to the
 * list, where the next overwrites it unless it waits.
 */
static void renumber_known(void *context, void *next)
{
    const struct renumbering *job = context;
    struct event_block *block = next;
    uint32_t *ends = (uint32_t *)(job->pass.graph->events + block->task.first);
    size_t count = 2 * (block->task.end - block->task.first), waiting = 0;
    uint32_t *places = block->items = reserve(block->items, count, sizeof *places);
    _Atomic uint32_t *ordinals = job->numbering.ordinals;
    for (size_t i = 0; i < count; i++) {
        prefetch(&ordinals[ends[MIN(i + AHEAD, count - 1)]]);
        uint32_t ordinal = atomic_load_explicit(&ordinals[ends[i]], memory_order_relaxed);
        ends[i] += (ordinal - 1 - ends[i]) * (ordinal != 0);
        places[waiting] = (uint32_t)i;
        waiting += !ordinal;
    }
    block->count = waiting;
}

/* In the order of the events: the ends that waited. */
static void renumber_waiting(void *context, void *next)
{
    struct renumbering *job = context;
    const struct event_block *block = next;
    const struct new_numbers numbering = job->numbering;
    const uint32_t *places = block->items;
    uint32_t *ends = (uint32_t *)(job->pass.graph->events + block->task.first), nodes = job->nodes;
    for (size_t i = 0, count = block->count; i < count; i++) {
        prefetch(&numbering.ordinals[ends[places[MIN(i + AHEAD, count - 1)]]]);
        ends[places[i]] = number_node(numbering, ends[places[i]], &nodes);
    }
    job->nodes = nodes;
}

uint32_t *graph_renumber(struct graph *graph)
{
    static const struct pipeline stages = {
        sizeof(struct event_block),
        next_task,
        {{PARALLEL, renumber_known}, {IN_ORDER, renumber_waiting}},
        dispose};
    struct renumbering job = {{graph}, new_numbers_for(graph->nodes)};
    pipeline_run(&stages, &job);
    graph->nodes = job.nodes;
    release(job.numbering.ordinals);
    return job.numbering.former;
}

void graph_renumber_with(struct graph *graph, struct new_numbers numbering)
{
    uint32_t *ends = (uint32_t *)graph->events, nodes = 0;
    for (size_t i = 0, count = 2 * graph->event_count; i < count; i++) {
        prefetch(&numbering.ordinals[ends[MIN(i + AHEAD, count - 1)]]);
        ends[i] = number_node(numbering, ends[i], &nodes);
    }
    for (uint32_t node = 0; node < nodes; node++)
        atomic_store_explicit(&numbering.ordinals[numbering.former[node]], 0, memory_order_relaxed);
    graph->nodes = nodes;
}
