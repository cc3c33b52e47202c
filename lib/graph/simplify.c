/*
 * Repeats meet when edges are dealt into buckets by a hash of the pair. They are struck out there,
 * and dealing again in the same order tells which events they were.
 */
#include "graph/simplify.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "base/threads.h"
#include "graph/partition.h"

#include <stdatomic.h>
#include <string.h>

struct simplifying {
    struct graph *graph;
    unsigned bucket_bits;
    struct partition partition;
    uint32_t *tables[MAX_THREADS];
    _Atomic size_t repeats, announcements;
};

static inline uint16_t bucket_of(struct edge edge, unsigned bits)
{
    uint32_t hash = MIN(edge.u, edge.v) * 0x9e3779b1U + MAX(edge.u, edge.v) * 0x85ebca6bU;
    return (uint16_t)(hash >> 16 >> (16 - bits));
}

WIDE_VECTORS static size_t deal_by_pair(const void *context, struct hand *hand)
{
    const struct simplifying *job = context;
    const struct edge *events = job->graph->events + hand->first;
    unsigned bits = job->bucket_bits;
    for (size_t i = 0, count = hand->count; i < count; i++) {
        uint32_t u = events[i].u, v = events[i].v;
        hand->edges[i].u = MIN(u, v);
        hand->edges[i].v = MAX(u, v);
        hand->buckets[i] = bucket_of(events[i], bits);
    }
    return hand->count;
}

static inline uint64_t bits_of(struct edge edge)
{
    uint64_t bits;
    memcpy(&bits, &edge, sizeof bits);
    return bits;
}

static const struct edge STRUCK_OUT = {NO_NODE, NO_NODE};

static void strike_repeats(void *context, struct task task)
{
    struct simplifying *job = context;
    struct edge *edges = job->partition.edges + job->partition.starts[task.index];
    size_t count = job->partition.starts[task.index + 1] - job->partition.starts[task.index];
    size_t size = (size_t)1 << bit_width(4 * count), repeats = 0, announcements = 0;
    uint32_t *table = RESERVE(job->tables[task.worker], size); /* 1 + an index into edges */
    memset(table, 0, size * sizeof *table);
    for (size_t i = 0; i < count; i++) {
        uint64_t key = bits_of(edges[i]);
        size_t slot = scale_bits(mix_bits(key), size);
        while (table[slot] && bits_of(edges[table[slot] - 1]) != key)
            slot = (slot + 1) & (size - 1);
        announcements += !is_edge(edges[i]);
        if (!table[slot]) {
            table[slot] = (uint32_t)i + 1;
        } else {
            repeats += is_edge(edges[i]);
            edges[i] = STRUCK_OUT;
        }
    }
    job->repeats += repeats;
    job->announcements += announcements;
}

static size_t keep_first_mentions(void *context, struct edge *events, size_t count, size_t task)
{
    const struct simplifying *job = context;
    size_t *places = job->partition.task_starts + task * job->partition.buckets;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const struct edge *dealt =
            &job->partition.edges[places[bucket_of(events[i], job->bucket_bits)]++];
        prefetch(dealt + 8);
        events[kept] = events[i];
        kept += dealt->u != STRUCK_OUT.u;
    }
    return kept;
}

static void drop_late_announcements(struct graph *graph)
{
    bool *mentioned = allocate(graph->nodes, sizeof *mentioned);
    size_t kept = 0;
    for (size_t i = 0, count = graph->event_count; i < count; i++) {
        struct edge event = graph->events[kept] = graph->events[i];
        kept += is_edge(event) || !mentioned[event.u];
        mentioned[event.u] = mentioned[event.v] = true;
    }
    graph->event_count = kept;
    release(mentioned);
}

size_t graph_simplify(struct graph *graph)
{
    progress_stage("removing repeats", NULL, 0);
    struct simplifying job = {.graph = graph, .bucket_bits = bucket_bits_for(graph->event_count)};
    job.partition =
        partition_edges(graph->event_count, (size_t)1 << job.bucket_bits, deal_by_pair, &job);
    parallel_for(job.partition.buckets, 1, strike_repeats, &job);
    if (job.repeats)
        graph_filter(graph, job.partition.grain, keep_first_mentions, &job);
    if (job.announcements)
        drop_late_announcements(graph);
    for (size_t worker = 0; worker < MAX_THREADS; worker++)
        release(job.tables[worker]);
    partition_free(&job.partition);
    return job.repeats;
}
