#include "io/reader.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pipeline.h"
#include "base/progress.h"
#include "base/sort.h"
#include "io/parse.h"

#include <inttypes.h>
#include <pthread.h>

struct reading {
    struct source *source;
    struct layout layout;
    struct ids *ids;
    struct event_sink sink;
    struct keyed *timed;     /* takes the events instead of the sink, if there are times */
    pthread_rwlock_t growth; /* of either */
    uint64_t events, event_room, loops;
    uint32_t nodes, node_room;
};

struct block {
    struct parsed_block parsed;
    struct graph events;
    size_t first;
};

static bool read_block(void *context, void *block)
{
    struct reading *job = context;
    return source_next_block(job->source, job->layout.dialect,
                             &((struct block *)block)->parsed.text);
}

static void parse_and_look_up(void *context, void *block)
{
    struct reading *job = context;
    struct parsed_block *parsed = &((struct block *)block)->parsed;
    parse_block(&job->layout, parsed);
    if (!parsed->problem.length)
        ids_look_up(job->ids, &parsed->ids);
}

/* Returns the place of the first. */
static size_t count_in(struct reading *job, const struct graph *added)
{
    job->events += added->event_count;
    job->nodes = added->nodes;
    if (job->events > job->event_room || job->nodes > job->node_room) {
        job->event_room = MAX(job->event_room, job->events + job->events / 4);
        job->node_room = job->nodes + MIN(job->nodes / 4, MAX_NODES - job->nodes);
        pthread_rwlock_wrlock(&job->growth);
        if (job->layout.roles.time == NO_COLUMN)
            job->sink.make_room(job->sink.context, job->event_room, job->node_room);
        else
            RESIZE(job->timed, job->event_room);
        pthread_rwlock_unlock(&job->growth);
    }
    return job->events - added->event_count;
}

static void number_nodes(void *context, void *next)
{
    struct reading *job = context;
    struct block *block = next;
    struct parsed_block *parsed = &block->parsed;
    job->source->line += parsed->lines;
    if (parsed->problem.length)
        fail_at(job->source, job->source->line, "%s", parsed->problem.bytes);
    job->loops += parsed->loops;
    block->events = (struct graph){(struct edge *)parsed->ids.nodes, parsed->ids.count / 2,
                                   ids_admit(job->ids, &parsed->ids)};
    block->first = count_in(job, &block->events);
}

static void hand_over(void *context, void *numbered)
{
    struct reading *job = context;
    const struct block *block = numbered;
    const struct edge *events = block->events.events;
    bool timed = job->layout.roles.time != NO_COLUMN;
    pthread_rwlock_rdlock(&job->growth);
    for (size_t i = 0; timed && i < block->events.event_count; i++)
        job->timed[block->first + i] =
            (struct keyed){block->parsed.times[i], (uint64_t)events[i].u << 32 | events[i].v};
    if (!timed && block->events.event_count)
        job->sink.take(job->sink.context, &block->events, block->first);
    pthread_rwlock_unlock(&job->growth);
}

static void dispose(void *block)
{
    parsed_block_free(&((struct block *)block)->parsed);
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
        for (uint32_t node = job->nodes; node < added.nodes; node++)
            events[added.event_count++] = (struct edge){node, node};
        job->sink.take(job->sink.context, &added, count_in(job, &added));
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
    static const struct pipeline stages = {sizeof(struct block), read_block, parse_and_look_up,
                                           number_nodes,         dispose,    hand_over};
    job->layout = layout_decide(job->source, options, order == TIME_ORDER);
    job->ids = ids_new();
    pthread_rwlock_init(&job->growth, NULL);
    pipeline_run(&stages, job);
    if (job->layout.matrix)
        finish_matrix(job);
    if (!job->nodes)
        fail("%s: no data: the input names no node", job->source->name);
    job->sink.make_room(job->sink.context, job->events, job->nodes);
    pthread_rwlock_destroy(&job->growth);
    struct labels labels = ids_finish(job->ids);
    if (job->layout.bipartite)
        separate_sides(labels.keys, job->nodes);
    layout_free(&job->layout);
    source_close(job->source);
    progress_stage("working", NULL, 0);
    return labels;
}

struct labels read_events(struct source *source, const struct read_options *options,
                          struct event_sink sink)
{
    return read_all(&(struct reading){.source = source, .sink = sink}, options, ANY_ORDER);
}

static void size_graph(void *context, size_t events, uint32_t nodes)
{
    struct graph *graph = context;
    if (events > graph->event_count)
        RESIZE(graph->events, events);
    graph->event_count = events;
    graph->nodes = nodes;
}

static void store_events(void *graph, const struct graph *some, size_t first)
{
    memcpy(((struct graph *)graph)->events + first, some->events,
           some->event_count * sizeof(struct edge));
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
    struct reading job = {.source = source, .sink = {size_graph, store_events, &network.graph}};
    network.labels = read_all(&job, options, order);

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
