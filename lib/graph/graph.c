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

/* Both filtering and renumbering pass the events through a pipeline, a task to a block. */
struct passing {
    struct graph *graph;
    size_t tasks;
};

struct block {
    struct task task;
    void *items;
    size_t count, place;
};

static bool next_task(void *context, void *block)
{
    struct passing *job = context;
    size_t first = job->tasks * GRAIN, events = job->graph->event_count;
    ((struct block *)block)->task = (struct task){first, MIN(first + GRAIN, events), job->tasks++};
    return first < events;
}

static void dispose(void *block)
{
    release(((struct block *)block)->items);
}

struct filtering {
    struct passing passing;
    event_filter *filter;
    void *context;
    size_t kept;
};

static void filter_block(void *context, void *next)
{
    const struct filtering *job = context;
    struct block *block = next;
    if (!block->items) /* the first task is the longest */
        block->items = allocate(block->task.end - block->task.first, sizeof(struct edge));
    block->count = job->filter(job->context, job->passing.graph->events, block->task, block->items);
}

static void place_block(void *context, void *next)
{
    struct filtering *job = context;
    struct block *block = next;
    block->place = job->kept;
    job->kept += block->count;
}

/* What it overwrites belonged to blocks that have been filtered. */
static void store_block(void *context, void *next)
{
    const struct block *block = next;
    memcpy(((struct passing *)context)->graph->events + block->place, block->items,
           block->count * sizeof(struct edge));
}

void graph_filter(struct graph *graph, event_filter *filter, void *context)
{
    static const struct pipeline stages = {
        sizeof(struct block),
        next_task,
        {{PARALLEL, filter_block}, {IN_ORDER, place_block}, {PARALLEL, store_block}},
        dispose};
    struct filtering job = {{graph}, filter, context};
    pipeline_run(&stages, &job);
    graph->event_count = job.kept;
}

static size_t keep_edges(void *context, const struct edge *events, struct task task,
                         struct edge *kept)
{
    size_t count = 0;
    for (size_t i = task.first; i < task.end; i++) {
        kept[count] = events[i];
        count += is_edge(events[i]);
    }
    return count;
}

void graph_drop_announcements(struct graph *graph)
{
    graph_filter(graph, keep_edges, NULL);
}

struct renumbering {
    struct passing passing;
    _Atomic uint32_t *successor; /* 1 + the new number; 0 until mentioned */
    uint32_t *former;
    uint32_t nodes;
};

enum { AHEAD = 32 };

/* Lists the ends that must wait. */
static void renumber_known(void *context, void *next)
{
    const struct renumbering *job = context;
    struct block *block = next;
    uint32_t *ends = (uint32_t *)(job->passing.graph->events + block->task.first);
    size_t count = 2 * (block->task.end - block->task.first), waiting = 0;
    uint32_t *places = block->items = reserve(block->items, count, sizeof *places);
    _Atomic uint32_t *successors = job->successor;
    for (size_t i = 0; i < count; i++) {
        prefetch(&successors[ends[MIN(i + AHEAD, count - 1)]]);
        uint32_t successor = atomic_load_explicit(&successors[ends[i]], memory_order_relaxed);
        ends[i] += (successor - 1 - ends[i]) * (successor != 0);
        places[waiting] = (uint32_t)i;
        waiting += !successor;
    }
    block->count = waiting;
}

static void renumber_new(void *context, void *next)
{
    struct renumbering *job = context;
    const struct block *block = next;
    uint32_t *ends = (uint32_t *)(job->passing.graph->events + block->task.first),
             nodes = job->nodes;
    const uint32_t *places = block->items;
    for (size_t i = 0, count = block->count; i < count; i++) {
        prefetch(&job->successor[ends[places[MIN(i + AHEAD, count - 1)]]]);
        uint32_t node = job->former[nodes] = ends[places[i]];
        uint32_t successor = atomic_load_explicit(&job->successor[node], memory_order_relaxed);
        nodes += !successor;
        successor = successor ? successor : nodes;
        atomic_store_explicit(&job->successor[node], successor, memory_order_relaxed);
        ends[places[i]] = successor - 1;
    }
    job->nodes = nodes;
}

uint32_t *graph_renumber(struct graph *graph)
{
    static const struct pipeline stages = {sizeof(struct block),
                                           next_task,
                                           {{PARALLEL, renumber_known}, {IN_ORDER, renumber_new}},
                                           dispose};
    struct renumbering job = {{graph}};
    NEW(job.successor, graph->nodes);
    NEW(job.former, (size_t)graph->nodes + 1);
    pipeline_run(&stages, &job);
    graph->nodes = job.nodes;
    release(job.successor);
    return job.former;
}
