/*
 * The triangles are met as in triangles.c, and each arc carries the stage of its edge. A hub has a
 * counter for every stage. Any other node has few triangles, and is listed under the stage of each.
 */
#include "measure/closings.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/sort.h"
#include "graph/adjacency.h"
#include "measure/degrees.h"

#include <stdatomic.h>

enum {
    AHEAD = 24,
    NODE_GRAIN = 256,
    COUNTERS_PER_EDGE = 2,
    CORNERS_PER_EDGE = 4,
    HUB_SQUARE_PER_STAGE = 16, /* of its degree, which bounds its triangles */
    FREE_ITEMS = 1 << 16       /* of either kind, however small the graph */
};

/* The stamp of an arc: UNMARKED is none, then come the edges before stage 0, then each stage. */
enum { UNMARKED, EARLIER, FIRST_STAGE };

/* The corners of the triangles that one worker has found for one stage. */
struct corners {
    uint32_t *counters; /* for each hub */
    uint32_t *ranks;    /* of the other nodes, once for each triangle */
    size_t count, room;
};

struct closings {
    size_t stages, hubs;
    unsigned workers;
    uint32_t *nodes;         /* at each rank */
    struct corners *corners; /* for each worker and stage */
    uint32_t *counters;      /* those of all the corners */
};

struct enumeration {
    struct closings found;
    struct adjacency arcs;
    uint16_t *stamps;
    uint16_t **marks; /* for each worker and node: the stamp of the arc from u */
    _Atomic int64_t corners_left;
};

/* Each list is in the order of time, so an event's arc is the next one in its tail's list. */
static uint16_t *stamp_arcs(const struct graph *graph, const uint32_t *ranks,
                            const struct adjacency *arcs, size_t first, const size_t *ends)
{
    enum { RUN = 1024 };
    uint16_t *stamps = allocate(arcs->starts[arcs->nodes] + 1, sizeof *stamps), stamp = EARLIER;
    uint32_t *places = allocate((size_t)arcs->nodes + 1, sizeof *places), run[RUN];
    for (size_t node = 0; node <= arcs->nodes; node++)
        places[node] = (uint32_t)arcs->starts[node];
    for (size_t done = 0, end = first, count; done < graph->event_count; done += count) {
        for (; done == end; stamp++) /* on to the next stage that has events */
            end = ends[stamp - EARLIER];
        count = MIN(RUN, end - done);
        size_t edges = 0; /* in three loops, so that the cache misses of each overlap */
        for (const struct edge *e = graph->events + done; e < graph->events + done + count; e++) {
            run[edges] = MAX(ranks[e->u], ranks[e->v]);
            edges += is_edge(*e);
        }
        for (size_t i = 0; i < edges; i++)
            run[i] = places[run[i]]++;
        for (size_t i = 0; i < edges; i++)
            stamps[run[i]] = stamp;
    }
    release(places);
    return stamps;
}

/* Returns the number of corners that it listed. */
ALWAYS_INLINE size_t credit(struct corners *own, size_t hubs, uint32_t rank)
{
    if (rank < hubs) {
        own->counters[rank]++;
        return 0;
    }
    if (UNLIKELY(own->count == own->room))
        RESIZE(own->ranks, own->room += own->room / 2 + 16);
    own->ranks[own->count++] = rank;
    return 1;
}

/* Credits the triangles whose last-ranked corner is u. Returns the number of corners listed. */
static size_t close_at(const struct enumeration *job, struct corners *own, uint16_t *marks,
                       uint32_t u)
{
    const size_t *starts = job->arcs.starts, hubs = job->found.hubs;
    const uint32_t *targets = job->arcs.targets;
    const uint16_t *stamps = job->stamps;
    size_t listed = 0;
    for (size_t uv = starts[u]; uv < starts[u + 1]; uv++)
        marks[targets[uv]] = stamps[uv];
    for (size_t uv = starts[u]; uv < starts[u + 1]; uv++) {
        prefetch(&starts[targets[uv + 2 * (size_t)AHEAD]]);
        prefetch(&targets[starts[targets[uv + AHEAD]]]);
        prefetch(&targets[starts[targets[uv + AHEAD] + 1]]);
        prefetch(&stamps[starts[targets[uv + AHEAD]]]);
        prefetch(&marks[targets[uv + AHEAD]]);
        uint32_t v = targets[uv];
        for (size_t vw = starts[v], end = starts[v + 1]; vw < end; vw++) {
            uint32_t w = targets[vw];
            if (marks[w] == UNMARKED)
                continue;
            unsigned latest = MAX(marks[w], MAX(stamps[uv], stamps[vw]));
            if (latest == EARLIER)
                continue;
            struct corners *stage = &own[latest - FIRST_STAGE];
            listed += credit(stage, hubs, u);
            listed += credit(stage, hubs, v);
            listed += credit(stage, hubs, w);
        }
    }
    for (size_t uv = starts[u]; uv < starts[u + 1]; uv++)
        marks[targets[uv]] = UNMARKED;
    return listed;
}

static void enumerate(void *context, struct task task)
{
    struct enumeration *job = context;
    struct corners *own = job->found.corners + task.worker * job->found.stages;
    uint16_t *marks = RESERVE(job->marks[task.worker], job->arcs.nodes);
    int64_t listed = 0, left = job->corners_left;
    for (size_t u = task.first; u < task.end && listed <= left; u++)
        listed += (int64_t)close_at(job, own, marks, (uint32_t)u);
    job->corners_left -= listed;
    progress_add(task.end - task.first);
}

/* Ranks the nodes. Those are hubs whose list of corners could well outgrow a row of counters. */
static uint32_t *rank_nodes(struct closings *found, const struct graph *graph)
{
    uint32_t *degrees = degrees_of(graph), *ranks = rank_descending(degrees, graph->nodes);
    NEW(found->nodes, graph->nodes);
    for (uint32_t node = 0; node < graph->nodes; node++) {
        found->nodes[ranks[node]] = node;
        found->hubs +=
            (uint64_t)degrees[node] * degrees[node] >= HUB_SQUARE_PER_STAGE * found->stages;
    }
    size_t counters = COUNTERS_PER_EDGE * graph->event_count + FREE_ITEMS;
    found->hubs = MIN(found->hubs, counters / found->stages / found->workers);
    release(degrees);
    return ranks;
}

struct closings *closings_of(const struct graph *graph, size_t first, const size_t *ends,
                             size_t stages)
{
    progress_stage("counting triangles", "nodes", graph->nodes);
    struct enumeration job = {.found = {.stages = stages, .workers = threads_here()},
                              .corners_left =
                                  (int64_t)(CORNERS_PER_EDGE * graph->event_count + FREE_ITEMS)};
    uint32_t *ranks = rank_nodes(&job.found, graph);
    job.arcs = adjacency_by_rank(graph, ranks, KEEP_EVENTS);
    job.stamps = stamp_arcs(graph, ranks, &job.arcs, first, ends);
    release(ranks);
    NEW(job.found.counters, job.found.workers * stages * job.found.hubs);
    NEW(job.found.corners, job.found.workers * stages);
    for (size_t i = 0; i < job.found.workers * stages; i++)
        job.found.corners[i].counters = job.found.counters + i * job.found.hubs;
    NEW(job.marks, job.found.workers);
    parallel_for(graph->nodes, NODE_GRAIN, enumerate, &job);
    for (unsigned worker = 0; worker < job.found.workers; worker++)
        release(job.marks[worker]);
    release(job.marks);
    release(job.stamps);
    adjacency_free(&job.arcs);

    struct closings *closings = allocate(1, sizeof *closings);
    *closings = job.found;
    if (job.corners_left >= 0)
        return closings;
    closings_free(closings);
    return NULL;
}

void closings_replay(const struct closings *closings, size_t stage, gain_taker *take, void *context)
{
    enum { RUN = 1024 };
    struct gain gains[RUN];
    for (unsigned worker = 0; worker < closings->workers; worker++) {
        const struct corners list = closings->corners[worker * closings->stages + stage];
        for (size_t first = 0; first < closings->hubs; first += RUN) {
            size_t count = 0;
            for (size_t hub = first; hub < MIN(first + RUN, closings->hubs); hub++) {
                gains[count] = (struct gain){closings->nodes[hub], list.counters[hub]};
                count += list.counters[hub] > 0;
            }
            take(context, gains, count);
        }
        for (size_t first = 0; first < list.count; first += RUN) {
            size_t count = MIN(RUN, list.count - first);
            for (size_t i = 0; i < count; i++)
                gains[i] = (struct gain){closings->nodes[list.ranks[first + i]], 1};
            take(context, gains, count);
        }
    }
}

void closings_free(struct closings *closings)
{
    if (!closings)
        return;
    for (size_t list = 0; list < closings->workers * closings->stages; list++)
        release(closings->corners[list].ranks);
    release(closings->corners);
    release(closings->counters);
    release(closings->nodes);
    release(closings);
}
