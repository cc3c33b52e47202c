/* Repeats meet when edges are sorted into buckets by a hash of the pair. */
#include "graph/repeats.h"

#include "base/memory.h"
#include "base/random.h"
#include "graph/partition.h"

#include <stdatomic.h>
#include <string.h>

enum { KEYS_AT_ONCE = 256 };

/* A worker's buckets come in rising order, and so do their keys: older keys count as empty. */
struct seen_pairs {
    uint64_t *keys;
    bool **marks; /* of the first mentions, if they are wanted */
    size_t size;
    struct edge *segment; /* a copy, while it is put back */
};

struct finding {
    struct edge *edges;
    size_t count;
    enum mentions marking;
    bool directed;
    unsigned bucket_bits;
    uint16_t *buckets; /* of each edge, in the first order */
    bool *marked;
    struct partition partition;
    struct seen_pairs *seen; /* for each worker */
    _Atomic size_t pairs, announcements;
};

/* Different for each pair, and never 0. */
static inline uint64_t key_of(struct edge edge, bool directed)
{
    return mix_bits(directed ? ~((uint64_t)edge.v << 32 | edge.u)
                             : ~((uint64_t)MAX(edge.u, edge.v) << 32 | MIN(edge.u, edge.v)));
}

WIDE_VECTORS static size_t bucket_by_pair(const void *context, struct bucket_batch batch)
{
    const struct finding *job = context;
    memcpy(batch.edges, job->edges + batch.first, batch.count * sizeof *batch.edges);
    unsigned shift = 63 - job->bucket_bits; /* and one more apart, since C cannot shift by 64 */
    bool directed = job->directed;
    for (size_t i = 0; i < batch.count; i++)
        batch.buckets[i] = (uint16_t)(key_of(batch.edges[i], directed) >> 1 >> shift);
    memcpy(job->buckets + batch.first, batch.buckets, batch.count * sizeof *batch.buckets);
    return batch.count;
}

/* One bucket's search for repeats. */
struct marking {
    struct seen_pairs seen;
    uint64_t least_key;
    size_t room, pairs, announcements;
};

/* By linear probing. False if the table is too small. */
ALWAYS_INLINE bool mark_edges(struct marking *m, const struct edge *edges, size_t count,
                              bool *marks, bool directed)
{
    const struct seen_pairs seen = m->seen;
    uint64_t keys[KEYS_AT_ONCE]; /* hashed first, so that a wrong guess in probing loses no hash */
    for (size_t i = 0; i < count; i++) {
        keys[i] = key_of(edges[i], directed);
        m->announcements += !is_edge(edges[i]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t slot = keys[i] & (seen.size - 1);
        while (seen.keys[slot] >= m->least_key && seen.keys[slot] != keys[i])
            slot = (slot + 1) & (seen.size - 1);
        if (seen.keys[slot] == keys[i]) {
            m->pairs += is_edge(edges[i]);
            marks[i] = true;
            if (seen.marks)
                *seen.marks[slot] = true;
        } else if (UNLIKELY(!m->room--)) {
            return false;
        } else {
            seen.keys[slot] = keys[i];
            if (seen.marks)
                seen.marks[slot] = marks + i;
        }
    }
    return true;
}

ALWAYS_INLINE bool mark_bucket(struct finding *job, struct seen_pairs seen, size_t bucket)
{
    struct marking m = {seen, MAX((uint64_t)bucket << 1 << (63 - job->bucket_bits), 1),
                        seen.size / 2};
    for (size_t segment = 0; segment < job->partition.segments; segment++) {
        struct edge_run run = bucket_run(&job->partition, bucket, segment);
        for (const struct edge *edges = run.first; edges < run.end;
             edges += MIN(run.end - edges, KEYS_AT_ONCE))
            if (!mark_edges(&m, edges, (size_t)MIN(run.end - edges, KEYS_AT_ONCE),
                            job->marked + (edges - job->edges), job->directed))
                return false;
    }
    job->pairs += m.pairs;
    job->announcements += m.announcements;
    return true;
}

static void new_table(struct seen_pairs *seen, size_t size, enum mentions marking)
{
    release(seen->keys);
    release(seen->marks);
    NEW(seen->keys, seen->size = size);
    seen->marks = marking == ALL_MENTIONS ? allocate(size, sizeof *seen->marks) : NULL;
}

WIDE_VECTORS static void mark_task(void *context, struct task task)
{
    struct finding *job = context;
    struct seen_pairs *seen = &job->seen[task.worker];
    if (!seen->size)
        new_table(seen, (size_t)4 << bit_width(job->count >> job->bucket_bits), job->marking);
    for (size_t bucket = task.first; bucket < task.end; bucket++)
        while (!mark_bucket(job, *seen, bucket))
            new_table(seen, 2 * seen->size, job->marking);
}

/* Undoes the sorting of one segment, for its edges and their marks. */
static void put_back(void *context, struct task task)
{
    struct finding *job = context;
    size_t count = task.end - task.first, buckets = job->partition.buckets;
    struct edge *edges = job->edges + task.first;
    bool *marked = job->marked + task.first, any = memchr(marked, true, count) != NULL;
    const struct edge *sorted =
        memcpy(RESERVE(job->seen[task.worker].segment, count), edges, count * sizeof *edges);
    const bool *sorted_marks = any ? memcpy(allocate(count, 1), marked, count) : NULL;
    const uint16_t *bucket_of = job->buckets + task.first;
    uint32_t *places = job->partition.run_starts + task.index * (buckets + 1);
    for (size_t i = 0; i < count; i++) {
        uint32_t place = places[bucket_of[i]]++;
        edges[i] = sorted[place];
        if (any)
            marked[i] = sorted_marks[place];
    }
    release((void *)sorted_marks);
}

struct repeats find_repeats(const struct graph *graph, enum mentions marking)
{
    struct edge *edges = graph->events;
    size_t count = graph->event_count;
    struct finding job = {edges, count, marking, graph->directed, bucket_bits_for(count)};
    NEW(job.buckets, count);
    NEW(job.marked, count);
    NEW(job.seen, threads_here());
    job.partition =
        partition_edges(edges, count, (size_t)1 << job.bucket_bits, bucket_by_pair, &job);
    parallel_for(job.partition.buckets, bucket_grain(&job.partition), mark_task, &job);
    parallel_for(count, job.partition.grain, put_back, &job);
    for (struct seen_pairs *seen = job.seen; seen < job.seen + threads_here(); seen++) {
        release(seen->keys);
        release(seen->marks);
        release(seen->segment);
    }
    release(job.partition.run_starts);
    release(job.buckets);
    release(job.seen);
    return (struct repeats){job.marked, job.pairs, job.announcements};
}
