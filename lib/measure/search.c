/*
 * Where paths are short, 512 searches run as one: each node holds a bit for every source, and a
 * level combines those of its neighbours. Where they are long, searches seldom reach a node at the
 * same level and have nothing to share, so each runs alone.
 */
#include "measure/search.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/threads.h"

#include <string.h>

enum {
    BATCH = 512,
    DEEP = 100,
    DEEPEST = 2000,
    NODE_GRAIN = 1 << 10,
    AHEAD = 32,
    ARCS_BETWEEN_LOOKS = 64
};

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

/* Two vectors of a width that registers have. */
typedef uint64_t half_set __attribute__((vector_size(BATCH / 16), aligned(8)));
struct source_set {
    half_set low, high;
};

struct joint_search {
    const struct adjacency *graph;
    struct source_set *unseen, *next; /* the sources yet to reach each node: now, and a level on */
    uint8_t *fresh, *changed;         /* whether the level before, and this one, reached a node */
    uint64_t (*arrivals)[BATCH];      /* for each worker and source, at this level */
};

/* Counts the set bits at each position, eight positions to a word; good for 255 sets. */
struct bit_counter {
    half_set bytes[8][2];
    unsigned sets;
};

ALWAYS_INLINE void flush_counter(struct bit_counter *counter, uint64_t *arrivals)
{
    uint8_t counts[8][BATCH / 8];
    memcpy(counts, counter->bytes, sizeof counts);
    for (unsigned source = 0; source < BATCH && counter->sets; source++)
        arrivals[source] += counts[source % 8][source / 8];
    *counter = (struct bit_counter){0};
}

ALWAYS_INLINE void count_bits(struct bit_counter *counter, const struct source_set *set,
                              uint64_t *arrivals)
{
    for (unsigned bit = 0; bit < 8; bit++) {
        counter->bytes[bit][0] += set->low >> bit & 0x0101010101010101;
        counter->bytes[bit][1] += set->high >> bit & 0x0101010101010101;
    }
    if (++counter->sets == 255)
        flush_counter(counter, arrivals);
}

ALWAYS_INLINE bool is_empty(const struct source_set *set)
{
    half_set any = set->low | set->high;
    return !(any[0] | any[1] | any[2] | any[3]);
}

WIDE_VECTORS static void advance_task(void *context, struct task task)
{
    const struct joint_search job = *(struct joint_search *)context;
    const uint32_t *targets = job.graph->targets;
    const size_t *starts = job.graph->starts;
    struct bit_counter counter = {0};
    for (size_t node = task.first; node < task.end; node++) {
        struct source_set before = job.unseen[node], after = before;
        for (size_t arc = starts[node], end = starts[node + 1]; arc < end && !is_empty(&after);)
            for (size_t pause = MIN(arc + ARCS_BETWEEN_LOOKS, end); arc < pause; arc++) {
                /* A neighbour with no news is swapped for node 0 or this one, which are cached. */
                uint32_t coming = targets[arc + AHEAD], neighbour = targets[arc];
                const struct source_set *theirs =
                    &job.unseen[node ^ ((node ^ neighbour) * job.fresh[neighbour])];
                prefetch(&job.unseen[(size_t)coming * job.fresh[coming]]);
                after.low &= theirs->low;
                after.high &= theirs->high;
            }
        struct source_set added = {before.low ^ after.low, before.high ^ after.high};
        job.next[node].low = after.low;
        job.next[node].high = after.high;
        if ((job.changed[node] = !is_empty(&added)))
            count_bits(&counter, &added, job.arrivals[task.worker]);
    }
    flush_counter(&counter, job.arrivals[task.worker]);
}

static void flip(struct source_set *set, size_t source)
{
    ((uint8_t *)set)[source / 8] ^= (uint8_t)(1 << source % 8);
}

struct spreading {
    struct source_set *unseen;
    const uint32_t *roots;
};

static void copy_from_roots(void *context, struct task task)
{
    const struct spreading job = *(struct spreading *)context;
    for (size_t node = task.first; node < task.end; node++)
        if (job.roots[node] != node)
            job.unseen[node] = job.unseen[job.roots[node]];
}

/* A node waits only for the sources in its own component, so that it knows when it is done. */
static void start_search(struct joint_search *job, const uint32_t *roots,
                         const struct origin *sources, size_t count)
{
    for (size_t i = 0; i < count; i++)
        flip(&job->unseen[roots[sources[i].node]], i);
    parallel_for(job->graph->nodes, GRAIN, copy_from_roots,
                 &(struct spreading){job->unseen, roots});
    for (size_t i = 0; i < count; i++) {
        flip(&job->unseen[sources[i].node], i);
        job->fresh[sources[i].node] = true;
    }
}

/* Returns the number of pairs at this length. */
static uint64_t advance(struct joint_search *job, struct origin *sources, size_t count,
                        uint32_t length)
{
    memset(job->arrivals, 0, threads_here() * sizeof *job->arrivals);
    parallel_for(job->graph->nodes, NODE_GRAIN, advance_task, job);
    *job = (struct joint_search){job->graph,   job->next,  job->unseen,
                                 job->changed, job->fresh, job->arrivals};
    uint64_t pairs = 0;
    for (unsigned worker = 0; worker < threads_here(); worker++)
        for (size_t i = 0; i < count; i++) {
            pairs += job->arrivals[worker][i];
            sources[i].distance_sum += length * job->arrivals[worker][i];
        }
    return pairs;
}

/* Gives up, and counts no pair, if most paths prove long or any very long. */
static bool search_together(const struct adjacency *graph, const uint32_t *roots,
                            struct origin *sources, size_t count, struct distances *distances)
{
    struct joint_search job = {.graph = graph};
    NEW(job.unseen, graph->nodes);
    NEW(job.next, graph->nodes);
    NEW(job.fresh, graph->nodes);
    NEW(job.changed, graph->nodes);
    NEW(job.arrivals, threads_here());
    uint64_t pairs_left = 0, pairs[DEEPEST + 1] = {0};
    start_search(&job, roots, sources, count);
    for (size_t i = 0; i < count; i++)
        pairs_left += sources[i].reachable;
    uint64_t half = pairs_left / 2;
    for (uint32_t length = 1; pairs_left && length <= (pairs_left > half ? DEEP : DEEPEST);
         length++)
        pairs_left -= pairs[length] = advance(&job, sources, count, length);
    for (uint32_t length = 1; !pairs_left && length <= DEEPEST; length++)
        add_pairs(distances, length, pairs[length]);
    release(job.unseen);
    release(job.next);
    release(job.fresh);
    release(job.changed);
    release(job.arrivals);
    return !pairs_left;
}

void search_from(const struct adjacency *graph, const uint32_t *roots, struct origin *sources,
                 size_t count, struct distances *distances)
{
    progress_stage("searching", "sources", count);
    size_t done = 0;
    while (done < count &&
           search_together(graph, roots, sources + done, MIN(BATCH, count - done), distances)) {
        progress_add(MIN(BATCH, count - done));
        done += MIN(BATCH, count - done);
    }
    search_each_alone(graph, sources + done, count - done, distances);
}
