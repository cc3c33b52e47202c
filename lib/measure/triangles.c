/*
 * Nodes are ranked by falling degree, and each edge points to the end that ranks first. Then no
 * list is long, the hubs lie together in cache, and each triangle u -> v -> w, u -> w is met once.
 */
#include "measure/triangles.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/sort.h"
#include "base/threads.h"
#include "graph/adjacency.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { LANES = 8, AHEAD = 24, HUBS = 1 << 16, CORE_DEGREE = 64, NODE_GRAIN = 256 };

typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

/* The first ranks as a symmetric bit matrix: in a dense graph most triangles lie among them. */
struct core {
    uint64_t *rows;
    size_t nodes, words; /* in a row */
};

struct workspace {
    uint64_t *row;           /* the list of u, as a row of the core */
    uint32_t *marks;         /* by rank: 0, or 1 + the triangles found on the arc from u */
    uint64_t *hub_triangles; /* kept apart, or every thread would fight over the same counters */
};

struct counting {
    struct adjacency arcs;
    struct core core;
    _Atomic uint64_t *triangles; /* by rank */
    struct workspace workspaces[MAX_THREADS];
};

ALWAYS_INLINE void credit(struct counting *job, struct workspace *own, size_t node, uint64_t found)
{
    if (node < HUBS)
        own->hub_triangles[node] += found;
    else if (found)
        atomic_fetch_add_explicit(&job->triangles[node], found, memory_order_relaxed);
}

/* Two steps, since the place of a list must arrive before the list can be fetched. */
ALWAYS_INLINE void prefetch_lists(const struct counting *job, const uint32_t *arc)
{
    const uint32_t *list = job->arcs.targets + job->arcs.starts[arc[AHEAD]];
    prefetch(&job->arcs.starts[arc[2 * (size_t)AHEAD]]);
    prefetch(list);
    prefetch(list + LANES - 1);
    prefetch(&job->triangles[arc[AHEAD]]);
}

/* A list that fits a vector is compared with each w at once. Returns the triangles at u. */
ALWAYS_INLINE uint64_t count_short(struct counting *job, struct workspace *own,
                                   const uint32_t *list, size_t length)
{
    const lanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};
    lanes mine, as_w = {0};
    memcpy(&mine, list, sizeof mine);
    mine |= lane_numbers >= (int32_t)length; /* spare lanes hold NO_NODE */
    int32_t as_v[LANES];
    for (size_t i = 0; i < length; i++) {
        prefetch_lists(job, list + i);
        lanes found = {0};
        for (size_t j = job->arcs.starts[list[i]]; j < job->arcs.starts[list[i] + 1]; j++)
            found -= mine == (int32_t)job->arcs.targets[j];
        as_w += found;
        as_v[i] = 0;
        for (size_t lane = 0; lane < LANES; lane++)
            as_v[i] += found[lane];
    }
    uint64_t total = 0;
    for (size_t i = 0; i < length; i++) {
        credit(job, own, list[i], (uint64_t)as_v[i] + (uint64_t)as_w[i]);
        total += (uint64_t)as_v[i];
    }
    return total;
}

/* Each member's triangles with u are its neighbours within the list: 64 are tested at once. */
ALWAYS_INLINE uint64_t count_in_core(struct counting *job, struct workspace *own,
                                     const uint32_t *list, size_t length, size_t words)
{
    uint64_t *mine = memset(own->row, 0, words * sizeof *mine), total = 0;
    for (size_t i = 0; i < length; i++)
        mine[list[i] / 64] |= (uint64_t)1 << list[i] % 64;
    for (size_t i = 0; i < length; i++) {
        const uint64_t *theirs = job->core.rows + list[i] * job->core.words;
        uint64_t found = 0;
        prefetch(job->core.rows + list[MIN(i + 4, length - 1)] * job->core.words);
        for (size_t word = 0; word < words; word++)
            found += (uint64_t)__builtin_popcountll(mine[word] & theirs[word]);
        credit(job, own, list[i], found);
        total += found;
    }
    return total / 2;
}

/* Any other list is marked in an array, which only needs to reach its highest rank. */
ALWAYS_INLINE uint64_t count_long(struct counting *job, struct workspace *own, const uint32_t *list,
                                  size_t length)
{
    uint32_t highest = 0;
    for (size_t i = 0; i < length; i++)
        highest = MAX(highest, list[i]);
    if (highest < job->core.nodes && highest / 64 < length)
        return count_in_core(job, own, list, length, highest / 64 + 1);
    uint32_t *marks = RESERVE(own->marks, (size_t)highest + 1);
    for (size_t i = 0; i < length; i++)
        marks[list[i]] = 1;
    uint64_t total = 0;
    for (size_t i = 0; i < length; i++) {
        prefetch_lists(job, list + i);
        const uint32_t *w = job->arcs.targets + job->arcs.starts[list[i]];
        const uint32_t *end = job->arcs.targets + job->arcs.starts[list[i] + 1];
        uint32_t found = 0;
        for (; w < end; w++) {
            uint32_t closes = marks[*w] != 0;
            marks[*w] += closes;
            found += closes;
        }
        marks[list[i]] += found;
        total += found;
    }
    for (size_t i = 0; i < length; i++) {
        credit(job, own, list[i], marks[list[i]] - 1);
        marks[list[i]] = 0;
    }
    return total;
}

WIDE_VECTORS static void count_task(void *context, struct task task)
{
    struct counting *job = context;
    struct workspace *own = &job->workspaces[task.worker];
    RESERVE(own->hub_triangles, MIN(job->arcs.nodes, HUBS));
    RESERVE(own->row, job->core.words);
    for (size_t u = task.first; u < task.end; u++) {
        const uint32_t *list = job->arcs.targets + job->arcs.starts[u];
        size_t length = job->arcs.starts[u + 1] - job->arcs.starts[u];
        if (length > LANES)
            credit(job, own, u, count_long(job, own, list, length));
        else if (length > 1)
            credit(job, own, u, count_short(job, own, list, length));
    }
    progress_add(task.end - task.first);
}

/* It takes no more room than the lists do. */
static struct core core_of(const struct adjacency *arcs, const uint32_t *degrees)
{
    struct core core = {0};
    for (uint32_t node = 0; node < arcs->nodes; node++)
        core.nodes += degrees[node] >= CORE_DEGREE;
    core.nodes = MIN(core.nodes, (size_t)sqrt(32 * (double)arcs->starts[core.nodes]));
    core.words = divide_up(core.nodes, 64);
    NEW(core.rows, core.nodes * core.words);
    for (size_t v = 0; v < core.nodes; v++)
        for (const uint32_t *w = arcs->targets + arcs->starts[v];
             w < arcs->targets + arcs->starts[v + 1]; w++) {
            core.rows[v * core.words + *w / 64] |= (uint64_t)1 << *w % 64;
            core.rows[*w * core.words + v / 64] |= (uint64_t)1 << v % 64;
        }
    return core;
}

uint64_t *triangles_per_node(const struct graph *graph, const uint32_t *degrees)
{
    progress_stage("counting triangles", "nodes", graph->nodes);
    uint32_t *ranks = rank_descending(degrees, graph->nodes);
    struct counting job = {.arcs = adjacency_by_rank(graph, ranks)};
    job.core = core_of(&job.arcs, degrees);
    NEW(job.triangles, graph->nodes);
    parallel_for(graph->nodes, NODE_GRAIN, count_task, &job);
    adjacency_free(&job.arcs);
    release(job.core.rows);
    for (struct workspace *own = job.workspaces; own < job.workspaces + MAX_THREADS; own++) {
        for (size_t hub = 0; own->hub_triangles && hub < MIN(graph->nodes, HUBS); hub++)
            job.triangles[hub] += own->hub_triangles[hub];
        release(own->hub_triangles);
        release(own->marks);
        release(own->row);
    }
    uint64_t *triangles = allocate(graph->nodes, sizeof *triangles);
    for (uint32_t node = 0; node < graph->nodes; node++)
        triangles[node] = atomic_load_explicit(&job.triangles[ranks[node]], memory_order_relaxed);
    release(job.triangles);
    release(ranks);
    return triangles;
}
