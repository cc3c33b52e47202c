#include "stream/reader.h"

#include "base/memory.h"
#include "base/message.h"

#include "base/progress.h"
#include "base/sort.h"
#include "stream/parse.h"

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

static void parse_and_look_up(void *context, void *block)
{
    struct reading *job = context;
    struct parsed_block *parsed = block;
    parse_block(&job->layout, parsed);
    if (!parsed->text.problem.length)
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
    if (parsed->text.problem.length)
        return;
    job->loops += parsed->loops;
    uint32_t nodes = ids_admit(job->ids, &parsed->ids);
    block->events = (struct graph){(struct edge *)parsed->ids.nodes, parsed->ids.count / 2, nodes};
    block->first = count_in(job, &block->events);
}

static void hand_over(void *context, void *numbered)
{
    struct reading *job = context;
    struct block *block = numbered;
    id_batch_complete(&block->parsed.ids);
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
    struct id_batch batch = {.keys = allocate(BATCH, sizeof *batch.keys)};
    struct edge events[BATCH];
    for (uint64_t id = 1; id <= ids;) {
        for (batch.count = 0; id <= ids && batch.count < BATCH; id++)
            batch.keys[batch.count++] = job->layout.bipartite ? 2 * id + side : id;
        ids_look_up(job->ids, &batch);
        struct graph added = {events, 0, ids_admit(job->ids, &batch)};
        for (uint32_t node = job->nodes; node < added.nodes; node++)
            events[added.event_count++] = (struct edge){node, node};
        job->sink.take(job->sink.context, &added, count_in(job, &added));
    }
    id_batch_free(&batch);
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
    static const struct block_reader reader = {sizeof(struct block), parse_and_look_up,
                                               number_nodes, dispose, hand_over};
    job->layout = layout_decide(job->source, options, order != ANY_ORDER);
    job->ids = ids_new(job->layout.bipartite);
    pthread_rwlock_init(&job->growth, NULL);
    read_blocks(job->source, job->layout.dialect, &reader, job);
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

struct relabelling {
    const struct labels *labels;
    const uint32_t *former;
    uint64_t *keys;
};

static void carry_keys(void *context, struct task task)
{
    const struct relabelling job = *(struct relabelling *)context;
    for (size_t node = task.first; node < task.end; node++)
        job.keys[node] = label_key(job.labels, job.former[node]);
}

void network_renumber(struct network *network)
{
    uint32_t *former = graph_renumber(&network->graph);
    struct relabelling job = {&network->labels, former,
                              allocate(network->graph.nodes, sizeof(uint64_t))};
    parallel_for(network->graph.nodes, GRAIN, carry_keys, &job);
    release(former);
    release(network->labels.keys);
    network->labels.keys = job.keys;
}

struct untiming {
    const struct keyed *timed;
    struct edge *events;
};

static void drop_times(void *context, struct task task)
{
    const struct untiming job = *(struct untiming *)context;
    for (size_t i = task.first; i < task.end; i++)
        job.events[i] =
            (struct edge){(uint32_t)(job.timed[i].value >> 32), (uint32_t)job.timed[i].value};
}

static void put_in_time_order(struct network *network, struct keyed *timed, size_t count)
{
    bool moved = sort_keyed(&timed, count);
    parallel_for(count, GRAIN, drop_times, &(struct untiming){timed, network->graph.events});
    release(timed);
    if (moved)
        network_renumber(network);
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

    return network;
}

void network_free(struct network *network)
{
    release(network->graph.events);
    release(network->labels.keys);
    text_free(&network->labels.names);
}
