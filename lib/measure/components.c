#include "measure/components.h"

#include "base/memory.h"
#include "base/threads.h"

#include <stdatomic.h>

static inline uint32_t parent_of(_Atomic uint32_t *parents, uint32_t node)
{
    return atomic_load_explicit(&parents[node], memory_order_relaxed);
}

static inline void set_parent(_Atomic uint32_t *parents, uint32_t node, uint32_t parent)
{
    atomic_store_explicit(&parents[node], parent, memory_order_relaxed);
}

/* Halves the path on the way. A racing thread can only write another true ancestor. */
static inline uint32_t root_of(_Atomic uint32_t *parents, uint32_t node)
{
    uint32_t parent = parent_of(parents, node), grandparent;
    while (parent != (grandparent = parent_of(parents, parent))) {
        set_parent(parents, node, grandparent);
        node = grandparent;
        parent = parent_of(parents, node);
    }
    return parent;
}

struct joining {
    _Atomic uint32_t *parents;
    const struct edge *events;
};

static void join_task(void *context, struct task task)
{
    enum { AHEAD = 24 };
    const struct joining job = *(struct joining *)context;
    for (size_t i = task.first; i < task.end; i++) {
        struct edge coming = job.events[MIN(i + AHEAD, task.end - 1)];
        prefetch(&job.parents[coming.u]);
        prefetch(&job.parents[coming.v]);
        uint32_t u = job.events[i].u, v = job.events[i].v;
        while ((u = root_of(job.parents, u)) != (v = root_of(job.parents, v))) {
            uint32_t later = MAX(u, v);
            if (atomic_compare_exchange_weak(&job.parents[later], &later, MIN(u, v)))
                break;
        }
    }
}

void forest_resize(struct forest *forest, uint32_t nodes)
{
    _Atomic uint32_t *parents = RESERVE(forest->parents, nodes);
    for (uint32_t node = forest->nodes; node < nodes; node++)
        set_parent(parents, node, node);
    forest->nodes = nodes;
}

void forest_join(const struct forest *forest, const struct graph *some)
{
    parallel_for(some->event_count, EVENT_GRAIN, join_task,
                 &(struct joining){forest->parents, some->events});
}

void forest_add(struct forest *forest, const struct graph *added)
{
    forest_resize(forest, added->nodes);
    forest_join(forest, added);
}

/* Parents precede their children, so one pass forwards finds every root. */
static uint32_t *count_members(struct forest *forest)
{
    _Atomic uint32_t *parents = forest->parents;
    uint32_t *sizes = allocate(forest->nodes, sizeof *sizes);
    for (uint32_t node = 0, nodes = forest->nodes; node < nodes; node++) {
        uint32_t root = parent_of(parents, parent_of(parents, node));
        set_parent(parents, node, root);
        sizes[root]++;
    }
    return sizes;
}

struct components forest_components(struct forest *forest)
{
    struct components found = {.sizes = count_members(forest), .nodes = forest->nodes};
    for (uint32_t node = 0; node < found.nodes; node++) {
        found.count += found.sizes[node] > 0;
        found.isolated += found.sizes[node] == 1;
        found.giant = MAX(found.giant, found.sizes[node]);
    }
    while (found.giant_root < found.nodes && found.sizes[found.giant_root] != found.giant)
        found.giant_root++;
    found.mean_small = (double)(found.nodes - found.giant) / (MAX(found.count, 1) - 1);
    return found;
}

struct giant {
    _Atomic uint32_t *roots;
    uint32_t root;
};

static size_t keep_giant_events(void *context, struct edge *events, size_t count, size_t task)
{
    const struct giant giant = *(struct giant *)context;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct edge event = events[i];
        events[kept] = event;
        kept += parent_of(giant.roots, event.u) == giant.root;
    }
    return kept;
}

void keep_giant(struct graph *graph)
{
    struct forest forest = {0};
    forest_add(&forest, graph);
    struct components components = forest_components(&forest);
    graph_filter(graph, EVENT_GRAIN, keep_giant_events,
                 &(struct giant){forest.parents, components.giant_root});
    release(components.sizes);
    release(forest.parents);
}
