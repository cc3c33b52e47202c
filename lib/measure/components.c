#include "measure/components.h"

#include "base/memory.h"
#include "base/tally.h"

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

/* Returns the root that ceased to be one, or NO_NODE if the ends were connected already. */
ALWAYS_INLINE uint32_t join(_Atomic uint32_t *parents, const struct edge *edge,
                            const struct edge *end)
{
    enum { AHEAD = 24 };
    struct edge coming = edge[MIN(AHEAD, end - 1 - edge)];
    prefetch(&parents[coming.u]);
    prefetch(&parents[coming.v]);
    uint32_t u = edge->u, v = edge->v;
    while ((u = root_of(parents, u)) != (v = root_of(parents, v))) {
        uint32_t later = MAX(u, v);
        if (atomic_compare_exchange_weak(&parents[later], &later, MIN(u, v)))
            return MAX(u, v);
    }
    return NO_NODE;
}

struct joining {
    _Atomic uint32_t *parents;
    const struct edge *events;
};

static void join_task(void *context, struct task task)
{
    const struct joining job = *(struct joining *)context;
    for (size_t i = task.first; i < task.end; i++)
        join(job.parents, job.events + i, job.events + task.end);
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
    parallel_for(some->event_count, GRAIN, join_task,
                 &(struct joining){forest->parents, some->events});
}

void forest_add(struct forest *forest, const struct graph *added)
{
    forest_resize(forest, added->nodes);
    forest_join(forest, added);
}

/* Halving would undo what other threads have done here. Parents come first, so ways are short. */
static void point_to_roots(void *context, struct task task)
{
    _Atomic uint32_t *parents = context;
    for (size_t node = task.first; node < task.end; node++) {
        uint32_t root = parent_of(parents, parent_of(parents, (uint32_t)node));
        while (parent_of(parents, root) != root)
            root = parent_of(parents, root);
        set_parent(parents, (uint32_t)node, root);
    }
}

struct surveying {
    const uint32_t *sizes;
    struct components *parts; /* what each task finds */
};

WIDE_VECTORS static void survey_sizes(void *context, struct task task)
{
    const struct surveying *job = context;
    struct components own = {.giant_root = (uint32_t)task.first};
    for (size_t node = task.first; node < task.end; node++) {
        own.count += job->sizes[node] > 0;
        own.isolated += job->sizes[node] == 1;
        own.giant = MAX(own.giant, job->sizes[node]);
    }
    while (job->sizes[own.giant_root] != own.giant)
        own.giant_root++;
    job->parts[task.index] = own;
}

struct components forest_components(struct forest *forest)
{
    uint32_t nodes = forest->nodes;
    parallel_for(nodes, GRAIN, point_to_roots, forest->parents);
    struct components found = {count_values((const uint32_t *)forest->parents, nodes, nodes),
                               nodes};
    struct components *parts = allocate(divide_up(nodes, GRAIN), sizeof *parts);
    parallel_for(nodes, GRAIN, survey_sizes, &(struct surveying){found.sizes, parts});
    for (const struct components *part = parts; part < parts + divide_up(nodes, GRAIN); part++) {
        found.count += part->count;
        found.isolated += part->isolated;
        found.giant_root = part->giant > found.giant ? part->giant_root : found.giant_root;
        found.giant = MAX(found.giant, part->giant);
    }
    release(parts);
    return found;
}

struct staging {
    struct forest forest;
    const struct partition *stages;
    size_t stage;
    struct pile *merged; /* by each stretch: the u of each edge is a root no more */
};

static void join_pile(void *context, struct task task)
{
    const struct staging *job = context;
    struct pile pile = pile_of(job->stages, job->stage, task.index),
                merged = {pile.first, pile.first};
    for (; pile.first < pile.end; pile.first++) {
        merged.end->u = join(job->forest.parents, pile.first, pile.end);
        merged.end += merged.end->u != NO_NODE;
    }
    job->merged[task.index] = merged;
}

/* `others` counts the members of each tree besides its root. */
static void note_mergers(struct components *now, uint32_t *others, _Atomic uint32_t *parents,
                         struct pile merged)
{
    for (; merged.first < merged.end; merged.first++) {
        uint32_t former = merged.first->u, root = root_of(parents, former);
        now->count--;
        now->isolated -= (uint32_t)!others[former] + !others[root];
        others[root] += others[former] + 1;
        now->giant = MAX(now->giant, others[root] + 1);
    }
}

struct components *components_by_stage(const struct partition *stages, const uint32_t *nodes_at)
{
    struct staging job = {.stages = stages,
                          .merged = allocate(stages->stretches, sizeof(struct pile))};
    struct components now = {0}, *after = allocate(stages->buckets, sizeof *after);
    uint32_t *others = allocate(nodes_at[stages->buckets - 1], sizeof *others);
    for (; job.stage < stages->buckets; after[job.stage++] = now) {
        uint32_t added = nodes_at[job.stage] - now.nodes;
        forest_resize(&job.forest, now.nodes += added);
        now.count += added;
        now.isolated += added;
        now.giant = MAX(now.giant, MIN(added, 1));
        parallel_for(stages->stretches, 1, join_pile, &job);
        for (size_t stretch = 0; stretch < stages->stretches; stretch++)
            note_mergers(&now, others, job.forest.parents, job.merged[stretch]);
    }
    release(others);
    release(job.merged);
    release(job.forest.parents);
    return after;
}

struct giant {
    _Atomic uint32_t *roots;
    uint32_t root;
};

static void keep_giant_events(void *context, struct edge *events, struct task task, bool *stays)
{
    const struct giant giant = *(struct giant *)context;
    for (size_t i = task.first; i < task.end; i++)
        stays[i - task.first] = parent_of(giant.roots, events[i].u) == giant.root;
}

void keep_giant(struct graph *graph)
{
    struct forest forest = {0};
    forest_add(&forest, graph);
    struct components components = forest_components(&forest);
    graph_filter(graph, keep_giant_events, &(struct giant){forest.parents, components.giant_root});
    release(components.sizes);
    release(forest.parents);
}
