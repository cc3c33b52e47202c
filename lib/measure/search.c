/*
 * Where paths are short, 512 searches run as one: each node holds a bit for every source, and a
 * level ORs in the bits of its neighbours. Where they are long, searches seldom reach a node at the
 * same level and have nothing to share, so each runs alone.
 */
#include "measure/search.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/threads.h"

#include <string.h>

enum { WORDS = 8, BATCH = 64 * WORDS, DEEP = 100, NODE_GRAIN = 1 << 12, AHEAD = 24 };

static void add_pairs(struct distances *distances, uint32_t length, uint64_t pairs)
{
    if (!pairs)
        return;
    if (length > distances->longest)
        RESERVE(distances->pairs, (size_t)(distances->longest = length) + 1);
    distances->pairs[length] += pairs;
}

struct lone_searcher {
    uint32_t *queue;
    bool *seen;
    struct distances distances;
};

struct lone_searches {
    const struct adjacency *graph;
    struct origin *sources;
    struct lone_searcher searchers[MAX_THREADS];
};

static void search_alone(void *context, struct task task)
{
    struct lone_searches *job = context;
    const struct adjacency graph = *job->graph;
    struct lone_searcher own = job->searchers[task.worker];
    uint32_t *queue = RESERVE(own.queue, (size_t)graph.nodes + 1);
    bool *seen = RESERVE(own.seen, graph.nodes);
    size_t head = 0, tail = 1;
    uint64_t sum = 0;
    queue[0] = job->sources[task.index].node;
    seen[queue[0]] = true;
    for (uint32_t length = 1; head < tail; length++) {
        size_t level_end = tail;
        for (; head < level_end; head++)
            for (size_t a = graph.starts[queue[head]], end = graph.starts[queue[head] + 1]; a < end;
                 a++)
                if (!seen[graph.targets[a]]) {
                    seen[graph.targets[a]] = true;
                    queue[tail++] = graph.targets[a];
                }
        add_pairs(&own.distances, length, tail - level_end);
        sum += (uint64_t)length * (tail - level_end);
    }
    for (size_t i = 0; i < tail; i++)
        seen[queue[i]] = false;
    job->sources[task.index].distance_sum = sum;
    job->searchers[task.worker] = own;
    progress_add(1);
}

static void search_each_alone(const struct adjacency *graph, struct origin *sources, size_t count,
                              struct distances *distances)
{
    struct lone_searches job = {.graph = graph, .sources = sources};
    parallel_for(count, 1, search_alone, &job);
    for (struct lone_searcher *own = job.searchers; own < job.searchers + MAX_THREADS; own++) {
        for (uint32_t length = own->distances.longest; length > 0; length--)
            add_pairs(distances, length, own->distances.pairs[length]);
        release(own->distances.pairs);
        release(own->queue);
        release(own->seen);
    }
}

typedef uint64_t source_set __attribute__((vector_size(BATCH / 8), aligned(8)));

struct joint_search {
    const struct adjacency *graph;
    source_set *seen, *next; /* who has reached each node, before and after this level */
    source_set everyone;
    uint8_t *fresh, *changed;    /* whether the level before, and this one, added to a node */
    uint64_t (*arrivals)[BATCH]; /* for each worker and source, at this level */
};

/* Counts the set bits at each position, eight positions to a word; good for 255 sets. */
struct bit_counter {
    source_set bytes[8];
    unsigned sets;
};

ALWAYS_INLINE void flush_counter(struct bit_counter *counter, uint64_t *arrivals)
{
    for (unsigned source = 0; source < BATCH && counter->sets; source++)
        arrivals[source] += counter->bytes[source % 8][source / 64] >> (source & 56) & 255;
    *counter = (struct bit_counter){0};
}

ALWAYS_INLINE bool is_empty(const source_set *set)
{
    uint64_t any = 0;
    for (unsigned word = 0; word < WORDS; word++)
        any |= (*set)[word];
    return !any;
}

WIDE_VECTORS static void advance_task(void *context, struct task task)
{
    const struct joint_search job = *(struct joint_search *)context;
    const uint32_t *targets = job.graph->targets;
    const size_t *starts = job.graph->starts;
    struct bit_counter counter = {0};
    for (size_t node = task.first; node < task.end; node++) {
        source_set reached = job.seen[node], missing = job.everyone & ~reached;
        for (size_t arc = starts[node], end = is_empty(&missing) ? 0 : starts[node + 1]; arc < end;
             arc++) {
            /* A neighbour with no news is swapped for node 0 or this one, which are in cache. */
            uint32_t coming = targets[arc + AHEAD], neighbour = targets[arc];
            prefetch(&job.seen[(size_t)coming * job.fresh[coming]]);
            reached |= job.seen[node ^ ((node ^ neighbour) * job.fresh[neighbour])];
        }
        source_set added = reached & missing;
        job.next[node] = reached;
        job.changed[node] = !is_empty(&added);
        if (!job.changed[node])
            continue;
        for (unsigned bit = 0; bit < 8; bit++)
            counter.bytes[bit] += added >> bit & 0x0101010101010101;
        if (++counter.sets == 255)
            flush_counter(&counter, job.arrivals[task.worker]);
    }
    flush_counter(&counter, job.arrivals[task.worker]);
}

/* Returns the number of pairs at this length. */
static uint64_t advance(struct joint_search *job, struct origin *sources, size_t count,
                        uint32_t length)
{
    memset(job->arrivals, 0, threads_here() * sizeof *job->arrivals);
    parallel_for(job->graph->nodes, NODE_GRAIN, advance_task, job);
    *job = (struct joint_search){job->graph,   job->next,  job->seen,    job->everyone,
                                 job->changed, job->fresh, job->arrivals};
    uint64_t pairs = 0;
    for (unsigned worker = 0; worker < threads_here(); worker++)
        for (size_t i = 0; i < count; i++) {
            pairs += job->arrivals[worker][i];
            sources[i].distance_sum += length * job->arrivals[worker][i];
        }
    return pairs;
}

/* Gives up, and counts no pair, if the paths prove long. */
static bool search_together(const struct adjacency *graph, struct origin *sources, size_t count,
                            struct distances *distances)
{
    struct joint_search job = {.graph = graph};
    NEW(job.seen, graph->nodes);
    NEW(job.next, graph->nodes);
    NEW(job.fresh, graph->nodes);
    NEW(job.changed, graph->nodes);
    NEW(job.arrivals, threads_here());
    uint64_t pairs_left = 0, pairs[DEEP + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        job.everyone[i / 64] |= job.seen[sources[i].node][i / 64] = (uint64_t)1 << i % 64;
        job.fresh[sources[i].node] = true;
        pairs_left += sources[i].reachable;
    }
    for (uint32_t length = 1; pairs_left && length <= DEEP; length++)
        pairs_left -= pairs[length] = advance(&job, sources, count, length);
    for (uint32_t length = 1; !pairs_left && length <= DEEP; length++)
        add_pairs(distances, length, pairs[length]);
    release(job.seen);
    release(job.next);
    release(job.fresh);
    release(job.changed);
    release(job.arrivals);
    return !pairs_left;
}

void search_from(const struct adjacency *graph, struct origin *sources, size_t count,
                 struct distances *distances)
{
    progress_stage("searching", "sources", count);
    size_t done = 0;
    while (done < count &&
           search_together(graph, sources + done, MIN(BATCH, count - done), distances)) {
        progress_add(MIN(BATCH, count - done));
        done += MIN(BATCH, count - done);
    }
    search_each_alone(graph, sources + done, count - done, distances);
}
