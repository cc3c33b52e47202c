#include "io/reader.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pipeline.h"
#include "base/progress.h"
#include "base/sort.h"
#include "io/parse.h"

#include <inttypes.h>

struct reading {
    struct source *source;
    struct layout layout;
    struct ids *ids;
    event_sink *sink;
    void *context;
    struct keyed *timed; /* takes the events instead of the sink, if there are times */
    uint64_t events, loops;
    uint32_t nodes;
};

static bool read_block(void *context, void *block)
{
    struct reading *job = context;
    return source_next_block(job->source, job->layout.dialect,
                             &((struct parsed_block *)block)->text);
}

static void parse_and_look_up(void *context, void *parsed)
{
    struct reading *job = context;
    struct parsed_block *block = parsed;
    parse_block(&job->layout, block);
    if (!block->problem.length)
        ids_look_up(job->ids, &block->ids);
}

static void hand_over(void *context, void *parsed)
{
    struct reading *job = context;
    struct parsed_block *block = parsed;
    job->source->line += block->lines;
    if (block->problem.length)
        fail_at(job->source, job->source->line, "%s", block->problem.bytes);
    job->nodes = ids_admit(job->ids, &block->ids);
    struct graph added = {(struct edge *)block->ids.nodes, block->ids.count / 2, job->nodes};
    if (job->layout.roles.time == NO_COLUMN) {
        job->sink(job->context, &added);
    } else {
        struct keyed *timed = RESERVE(job->timed, job->events + added.event_count) + job->events;
        for (size_t i = 0; i < added.event_count; i++)
            timed[i] = (struct keyed){block->times[i],
                                      (uint64_t)added.events[i].u << 32 | added.events[i].v};
    }
    job->events += added.event_count;
    job->loops += block->loops;
}

static void dispose(void *block)
{
    parsed_block_free(block);
}

/* A matrix has a node for every row and column, with an entry or without. */
static void announce_matrix_side(struct reading *job, uint64_t ids, unsigned side)
{
    enum { BATCH = 1024 };
    uint64_t keys[BATCH];
    uint32_t nodes[BATCH];
    struct edge events[BATCH];
    for (uint64_t id = 1; id <= ids;) {
        struct id_batch batch = {.keys = keys, .nodes = nodes};
        for (; id <= ids && batch.count < BATCH; id++) {
            keys[batch.count] = job->layout.bipartite ? 2 * id + side : id;
            nodes[batch.count++] = NO_NODE;
        }
        struct graph added = {events, 0, ids_admit(job->ids, &batch)};
        for (; job->nodes < added.nodes; job->nodes++)
            events[added.event_count++] = (struct edge){job->nodes, job->nodes};
        job->sink(job->context, &added);
    }
}

static void finish_matrix(struct reading *job)
{
    struct matrix_size size = job->layout.size;
    if (job->events != size.entries)
        fail("%s: the size line promises %" PRIu64 " entries, and %" PRIu64
             " follow; is the file cut short?",
             job->source->name, size.entries, job->events);
    announce_matrix_side(job, size.rows, 0);
    if (job->layout.bipartite)
        announce_matrix_side(job, size.columns, 1);
}

static void separate_sides(uint64_t *keys, uint32_t nodes)
{
    uint64_t last_of_first = 0, from_zero = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        last_of_first = MAX(last_of_first, keys[node] % 2 ? 0 : keys[node] / 2);
        from_zero |= keys[node] == 1;
    }
    for (uint32_t node = 0; node < nodes; node++)
        keys[node] = keys[node] / 2 + (keys[node] % 2 ? last_of_first + from_zero : 0);
}

static struct labels read_all(struct reading *job, const struct read_options *options,
                              enum event_order order)
{
    static const struct pipeline stages = {sizeof(struct parsed_block), read_block,
                                           parse_and_look_up, hand_over, dispose};
    job->layout = layout_decide(job->source, options, order == TIME_ORDER);
    job->ids = ids_new();
    pipeline_run(&stages, job);
    if (job->layout.matrix)
        finish_matrix(job);
    if (!job->nodes)
        fail("%s: no data: the input names no node", job->source->name);
    struct labels labels = ids_finish(job->ids);
    if (job->layout.bipartite)
        separate_sides(labels.keys, job->nodes);
    layout_free(&job->layout);
    source_close(job->source);
    progress_stage("working", NULL, 0);
    return labels;
}

struct labels read_events(struct source *source, const struct read_options *options,
                          event_sink *sink, void *context)
{
    return read_all(&(struct reading){.source = source, .sink = sink, .context = context}, options,
                    ANY_ORDER);
}

static void append_events(void *context, const struct graph *added)
{
    struct graph *graph = context;
    RESERVE(graph->events, graph->event_count + added->event_count);
    memcpy(graph->events + graph->event_count, added->events,
           added->event_count * sizeof(struct edge));
    graph->event_count += added->event_count;
}

void network_renumber(struct network *network)
{
    uint32_t *former = graph_renumber(&network->graph);
    uint64_t *keys = allocate(network->graph.nodes, sizeof *keys);
    for (uint32_t node = 0; node < network->graph.nodes; node++)
        keys[node] = label_key(&network->labels, former[node]);
    release(former);
    release(network->labels.keys);
    network->labels.keys = keys;
}

static void put_in_time_order(struct network *network, struct keyed *timed, size_t count)
{
    size_t sorted = 1;
    while (sorted < count && timed[sorted - 1].key <= timed[sorted].key)
        sorted++;
    if (sorted < count)
        timed = sort_keyed(timed, count);
    struct graph *graph = &network->graph;
    NEW(graph->events, graph->event_count = count);
    for (size_t i = 0; i < count; i++)
        graph->events[i] =
            (struct edge){(uint32_t)(timed[i].value >> 32), (uint32_t)timed[i].value};
    release(timed);
    if (sorted < count)
        network_renumber(network);
}

static void drop_needless_keys(struct labels *labels, uint32_t nodes)
{
    for (uint32_t node = 0; node < nodes; node++)
        if (labels->keys[node] != node)
            return;
    release(labels->keys);
    labels->keys = NULL;
}

struct network read_network(struct source *source, const struct read_options *options,
                            enum event_order order)
{
    struct network network = {0};
    struct reading job = {.source = source, .sink = append_events, .context = &network.graph};
    network.labels = read_all(&job, options, order);
    network.graph.nodes = job.nodes;
    network.loops = job.loops;
    if (job.timed)
        put_in_time_order(&network, job.timed, job.events);
    drop_needless_keys(&network.labels, job.nodes);
    return network;
}

void network_free(struct network *network)
{
    release(network->graph.events);
    release(network->labels.keys);
    text_free(&network->labels.names);
}
