#include "model/reduction.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/sort.h"
#include "base/threads.h"
#include "graph/partition.h"
#include "graph/simplify.h"
#include "measure/degrees.h"

#include <math.h>
#include <stdatomic.h>

uint32_t *survival_ranks(struct graph *graph, enum attack attack, struct random random)
{
    uint32_t nodes = graph->nodes, *ranks = random_permutation(random, nodes);
    if (attack == ATTACK_RANDOM)
        return ranks;
    graph_simplify(graph);
    uint32_t *degrees = degrees_of(graph), *shuffled = allocate(nodes, sizeof *shuffled);
    for (uint32_t node = 0; node < nodes; node++)
        shuffled[ranks[node]] = degrees[node];
    release(degrees);
    uint32_t *removed_before = rank_descending(shuffled, nodes);
    for (uint32_t node = 0; node < nodes; node++)
        ranks[node] = nodes - 1 - removed_before[ranks[node]];
    release(removed_before);
    release(shuffled);
    return ranks;
}

/* The nudge makes 0.35 of 10 round up, as it does on paper. */
uint32_t survivors_of(uint32_t nodes, double eta)
{
    return nodes - (uint32_t)round(eta * nodes * (1 + 0x1p-50));
}

/* Sets of nodes are bits, so that those of ten million nodes stay in cache. */
struct reducing {
    const struct edge *events;
    _Atomic uint64_t *alive, *joined;
    uint32_t *nodes_before; /* each task */
};

static inline unsigned has(_Atomic uint64_t *set, uint32_t node)
{
    return atomic_load_explicit(&set[node / 64], memory_order_relaxed) >> node % 64 & 1;
}

static inline void put(_Atomic uint64_t *set, uint32_t node)
{
    if (!has(set, node))
        atomic_fetch_or_explicit(&set[node / 64], (uint64_t)1 << node % 64, memory_order_relaxed);
}

WIDE_VECTORS static void find_joined(void *context, struct task task)
{
    const struct reducing job = *(struct reducing *)context;
    uint32_t nodes = 0;
    for (size_t i = task.first; i < task.end;) {
        struct edge kept[DEAL_BATCH]; /* gathered first, since no branch could be predicted */
        size_t count = 0;
        for (size_t pause = MIN(i + DEAL_BATCH, task.end); i < pause; i++) {
            struct edge event = kept[count] = job.events[i];
            nodes = nodes_after(event, nodes);
            count += has(job.alive, event.u) & has(job.alive, event.v) & is_edge(event);
        }
        while (count--) {
            put(job.joined, kept[count].u);
            put(job.joined, kept[count].v);
        }
    }
    job.nodes_before[task.index + 1] = nodes;
}

WIDE_VECTORS static size_t keep_survivors(void *context, struct edge *events, size_t count,
                                          size_t task)
{
    const struct reducing job = *(struct reducing *)context;
    uint32_t nodes = job.nodes_before[task];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct edge event = events[i];
        bool u_alive = has(job.alive, event.u), v_alive = has(job.alive, event.v);
        /* A survivor is announced at its first event if none of its edges will be left. */
        bool u_alone = u_alive & (event.u >= nodes) & !has(job.joined, event.u);
        bool v_alone = v_alive & (event.v >= nodes) & !has(job.joined, event.v);
        events[kept] = event;
        if (UNLIKELY(u_alone | v_alone))
            events[kept].u = events[kept].v = u_alone ? event.u : event.v;
        kept += (u_alive & v_alive) | u_alone | v_alone;
        nodes = nodes_after(event, nodes);
    }
    return kept;
}

void reduce(struct graph *graph, const uint32_t *ranks, double eta)
{
    progress_stage("removing nodes", NULL, 0);
    uint32_t survivors = survivors_of(graph->nodes, eta);
    size_t tasks = divide_up(graph->event_count, EVENT_GRAIN), words = divide_up(graph->nodes, 64);
    struct reducing job = {.events = graph->events};
    NEW(job.alive, words);
    NEW(job.joined, words);
    NEW(job.nodes_before, tasks + 1);
    for (size_t word = 0; word < words; word++) {
        uint64_t bits = 0;
        for (size_t node = 64 * word; node < MIN(64 * word + 64, graph->nodes); node++)
            bits |= (uint64_t)(ranks[node] < survivors) << node % 64;
        atomic_init(&job.alive[word], bits);
    }
    parallel_for(graph->event_count, EVENT_GRAIN, find_joined, &job);
    for (size_t task = 1; task < tasks; task++)
        job.nodes_before[task] = MAX(job.nodes_before[task], job.nodes_before[task - 1]);
    graph_filter(graph, EVENT_GRAIN, keep_survivors, &job);
    graph_simplify(graph);
    release(job.alive);
    release(job.joined);
    release(job.nodes_before);
}

struct unremoving {
    const struct edge *events;
    const uint32_t *ranks;
    uint16_t *last_steps; /* by rank: the last step that the node survives */
};

static size_t deal_by_last_step(const void *context, struct hand *hand)
{
    const struct unremoving job = *(const struct unremoving *)context;
    const struct edge *events = job.events + hand->first;
    for (size_t i = 0, count = hand->count; i < count; i++)
        hand->edges[i] = (struct edge){job.ranks[events[i].u], job.ranks[events[i].v]};
    for (size_t i = 0, count = hand->count; i < count; i++)
        hand->buckets[i] = job.last_steps[MAX(hand->edges[i].u, hand->edges[i].v)];
    return hand->count;
}

/* Called by their ranks, the survivors at any η are the first nodes of a growing graph. */
struct components *removal_curve(const struct graph *graph, const uint32_t *ranks, unsigned steps)
{
    progress_stage("removing nodes", "steps", steps);
    struct unremoving job = {graph->events, ranks, allocate(graph->nodes, sizeof(uint16_t))};
    for (uint32_t step = steps, rank = 0; step-- > 0;)
        for (uint32_t end = survivors_of(graph->nodes, (double)step / steps); rank < end; rank++)
            job.last_steps[rank] = (uint16_t)step;
    struct partition lost = partition_edges(graph->event_count, steps + 1, deal_by_last_step, &job);

    struct components *curve = allocate(steps + 1, sizeof *curve);
    struct forest forest = {0};
    for (unsigned step = steps + 1; step-- > 0; progress_add(1)) {
        forest_add(&forest, &(struct graph){lost.edges + lost.starts[step],
                                            lost.starts[step + 1] - lost.starts[step],
                                            survivors_of(graph->nodes, (double)step / steps)});
        curve[step] = forest_components(&forest);
        release(curve[step].sizes);
        curve[step].sizes = NULL;
    }
    release(forest.parents);
    release(job.last_steps);
    partition_free(&lost);
    return curve;
}
