#include "graph/graph.h"

#include "base/memory.h"
#include "base/threads.h"

#include <string.h>

struct filtering {
    struct edge *events;
    event_filter *filter;
    void *context;
    size_t *kept; /* by each task */
};

static void filter_task(void *context, struct task task)
{
    struct filtering *job = context;
    job->kept[task.index] =
        job->filter(job->context, job->events + task.first, task.end - task.first, task.index);
}

void graph_filter(struct graph *graph, size_t grain, event_filter *filter, void *context)
{
    size_t tasks = divide_up(graph->event_count, grain);
    struct filtering job = {graph->events, filter, context, allocate(tasks, sizeof(size_t))};
    parallel_for(graph->event_count, grain, filter_task, &job);
    size_t count = 0;
    for (size_t task = 0; task < tasks; count += job.kept[task++])
        if (count != task * grain)
            memmove(job.events + count, job.events + task * grain,
                    job.kept[task] * sizeof(struct edge));
    graph->event_count = count;
    release(job.kept);
}

static size_t keep_edges(void *context, struct edge *events, size_t count, size_t task)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        events[kept] = events[i];
        kept += is_edge(events[i]);
    }
    return kept;
}

void graph_drop_announcements(struct graph *graph)
{
    graph_filter(graph, EVENT_GRAIN, keep_edges, NULL);
}

struct renumbering {
    uint32_t *successor; /* 1 + the new number; 0 until mentioned */
    uint32_t *former;
    uint32_t nodes;
};

static inline uint32_t renumber(struct renumbering *state, uint32_t node)
{
    if (!state->successor[node]) {
        state->former[state->nodes++] = node;
        state->successor[node] = state->nodes;
    }
    return state->successor[node] - 1;
}

uint32_t *graph_renumber(struct graph *graph)
{
    enum { AHEAD = 16 };
    struct renumbering state = {0};
    NEW(state.successor, graph->nodes);
    NEW(state.former, graph->nodes);
    struct edge *events = graph->events;
    for (size_t i = 0, count = graph->event_count; i < count; i++) {
        struct edge coming = events[MIN(i + AHEAD, count - 1)];
        prefetch(&state.successor[coming.u]);
        prefetch(&state.successor[coming.v]);
        events[i].u = renumber(&state, events[i].u);
        events[i].v = renumber(&state, events[i].v);
    }
    graph->nodes = state.nodes;
    release(state.successor);
    return state.former;
}
