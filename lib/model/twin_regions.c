#include "model/twin_regions.h"

#include "base/progress.h"
#include "base/threads.h"
#include "model/steps.h"
#include "model/twin_choice.h"

#include <math.h>

/* A region offers so many edges for ties, even if that costs it some triangles. */
enum { FEWEST_TIES = 8, EVENTS_PER_FEWEST_TIE = 256 };

/* One spare edge in so many is examined. More ties would hardly shorten the paths. */
enum { SPARES_PER_LOOK = 6 };

/* Patterns are grown until they have so many events together. Further regions repeat them. */
enum { PATTERN_EVENTS = 1 << 21, FEWEST_PATTERNS = 8 };

/* The regions take turns, each with a run of its events. */
enum { MOST_TURNS = 1024, SHORTEST_RUN = 8 };

/* A small twin, which serves for one region or several. */
struct pattern {
    struct edge *events;
    bool *offered; /* for each event: whether it is to trade an end */
    size_t count, offers;
};

struct region {
    const struct pattern *pattern;
    size_t written;
    uint32_t *numbers, numbered; /* of its nodes in the whole twin */
};

/* Regions come in two sizes, a node apart, so that they can add up to any number. */
struct size {
    struct twin twin;
    size_t regions, patterns;
};

/* An edge that waits for one of another region. */
struct offer {
    struct edge edge;
    const struct region *from; /* NULL if there is none */
};

struct regions {
    struct size sizes[2];
    struct pattern *patterns;
    struct region *of;
    size_t count, pattern_count;
    struct random random;
    struct offer *offers; /* a place for each region */
    struct pair_set ties;
    uint32_t nodes, numbered;
    size_t turns, runs; /* of each region; and of all, so far */
};

/* Edges in no triangle, and others only if it must. It shuffles the spares. */
static void choose_offers(struct pattern *pattern, struct grown_twin *grown, struct random random)
{
    size_t *spares = grown->spares, count = grown->spare_count;
    size_t fewest = MAX(FEWEST_TIES, pattern->count / EVENTS_PER_FEWEST_TIE);
    for (size_t i = 0; i < count && (i < count / SPARES_PER_LOOK || pattern->offers < fewest);
         i++) {
        size_t *drawn = &spares[i + random_below(&random, count - i)], event = *drawn;
        *drawn = spares[i];
        spares[i] = event;
        pattern->offered[event] = !share_a_neighbour(&grown->graph, pattern->events[event]);
        pattern->offers += pattern->offered[event];
    }
    for (size_t i = 0; i < count && pattern->offers < fewest; i++) {
        pattern->offers += !pattern->offered[spares[i]];
        pattern->offered[spares[i]] = true;
    }
}

static void grow_pattern(void *context, struct task task)
{
    const struct regions *regions = context;
    const struct twin *twin = &regions->sizes[task.index >= regions->sizes->patterns].twin;
    struct pattern *pattern = &regions->patterns[task.index];
    struct random random = random_part(regions->random, task.index);
    NEW(pattern->offered, twin_event_count(twin));
    struct grown_twin grown = twin_grow(twin, random, NEW(pattern->events, twin_event_count(twin)));
    pattern->count = grown.event_count;
    choose_offers(pattern, &grown, random_part(random, 0));
    grown_twin_free(&grown);
    progress_add(1);
}

static void lay_out(struct regions *regions)
{
    progress_stage("growing", "regions", regions->pattern_count);
    const struct pattern *patterns = NEW(regions->patterns, regions->pattern_count);
    parallel_for(regions->pattern_count, 1, grow_pattern, regions);
    struct region *region = NEW(regions->of, regions->count);
    uint32_t *numbers = allocate(regions->nodes, sizeof *numbers);
    size_t ties = 0;
    for (const struct size *size = regions->sizes; size < regions->sizes + 2; size++) {
        uint64_t nodes = twin_nodes(&size->twin);
        for (size_t i = 0; i < size->regions; i++, numbers += nodes) {
            *region = (struct region){&patterns[i % size->patterns], .numbers = numbers};
            ties += region++->pattern->offers;
        }
        patterns += size->patterns;
    }
    NEW(regions->offers, regions->count);
    regions->ties = pair_set_for(regions->nodes, ties);
    progress_stage("tying the regions", NULL, regions->turns * regions->count);
}

/* Nodes are numbered as they are first mentioned, in a region as in the whole. */
static uint32_t number_of(struct regions *regions, struct region *region, uint32_t node)
{
    if (node == region->numbered)
        region->numbers[region->numbered++] = regions->numbered++;
    return region->numbers[node];
}

/* a-b and c-d become a-d and c-b. Those run between regions, so only another tie can repeat them.
 */
static void trade(struct pair_set *ties, struct edge *one, struct edge *other)
{
    struct edge first = {one->u, other->v}, second = {other->u, one->v};
    if (pair_set_has(ties, first) || pair_set_has(ties, second))
        return;
    pair_set_add(ties, *one = first);
    pair_set_add(ties, *other = second);
}

/* The offer waits in a random place, or meets the one that is there. Returns the edges now due. */
static size_t make_offer(struct regions *regions, struct offer offer, struct edge due[2])
{
    struct offer *place = &regions->offers[random_below(&regions->random, regions->count)];
    if (!place->from) {
        *place = offer;
        return 0;
    }
    due[0] = place->edge;
    if (place->from == offer.from) {
        *place = offer;
        return 1;
    }
    due[1] = offer.edge;
    trade(&regions->ties, &due[0], &due[1]);
    place->from = NULL;
    return 2;
}

/* A run does not part a newcomer from the edges that it makes at once. */
static void add_run(struct regions *regions, struct region *region, size_t end, struct batch *batch)
{
    const struct pattern *pattern = region->pattern;
    RESERVE(batch->events, batch->count + 2 * pattern->count);
    for (; region->written < pattern->count; region->written++) {
        struct edge event = pattern->events[region->written];
        if (region->written >= end && MAX(event.u, event.v) + 1 != region->numbered)
            break;
        event.u = number_of(regions, region, event.u);
        event.v = number_of(regions, region, event.v);
        if (pattern->offered[region->written])
            batch->count +=
                make_offer(regions, (struct offer){event, region}, batch->events + batch->count);
        else
            batch->events[batch->count++] = event;
    }
}

/* Reports no nodes until all is written, as edges may follow the last one. */
static uint32_t take_turn(void *model, struct batch *batch)
{
    struct regions *regions = model;
    if (!regions->runs)
        lay_out(regions);
    struct region *region = &regions->of[regions->runs % regions->count];
    size_t turn = regions->runs++ / regions->count + 1;
    add_run(regions, region, region->pattern->count * turn / regions->turns, batch);
    progress_add(1);
    if (regions->runs < regions->turns * regions->count)
        return 0;
    for (size_t i = 0; i < regions->count; i++)
        if (regions->offers[i].from)
            APPEND(batch->events, batch->count, regions->offers[i].edge);
    return regions->nodes;
}

static void dispose(void *model)
{
    struct regions *regions = model;
    for (size_t i = 0; i < regions->pattern_count; i++) {
        release(regions->patterns[i].events);
        release(regions->patterns[i].offered);
    }
    release(regions->patterns);
    release(regions->of->numbers);
    release(regions->of);
    release(regions->offers);
    pair_set_free(&regions->ties);
    release(regions);
}

static struct size size_for(const struct twin *twin, uint64_t nodes, size_t regions, size_t of_all)
{
    size_t patterns = MAX(PATTERN_EVENTS / twin_event_count(twin), FEWEST_PATTERNS);
    return (struct size){twin_resized(twin, nodes), regions,
                         MIN(divide_up(patterns * regions, of_all), regions)};
}

static void require_memory(const struct regions *regions)
{
    const struct twin *twin = &regions->sizes[1].twin;
    double events = (double)twin_event_count(twin), count = (double)regions->count;
    double at_once = (double)MIN(threads_here(), regions->pattern_count);
    double ties = fmax(events / SPARES_PER_LOOK, FEWEST_TIES) * count;
    require_memory_for((double)twin_edges(&regions->sizes->twin) * count,
                       at_once * (twin_growth_bytes(twin) + 8 * events) +
                           9 * events * (double)regions->pattern_count + 4.0 * regions->nodes +
                           (sizeof(struct region) + sizeof(struct offer)) * count +
                           pair_set_bytes(regions->nodes, ties));
}

/* The H events that close a cycle on the mainland are at least so many. */
static double spare_edges(const struct twin *twin)
{
    struct event_counts events = twin_events(twin, 0, twin->phase_count);
    return (double)events.of[EVENT_H] - (double)events.of[EVENT_R] - (double)events.of[EVENT_Z];
}

struct generator twin_generator(const struct twin *twin, uint32_t nodes, struct random random)
{
    size_t count = (size_t)round(nodes / (double)twin_nodes(twin));
    if (count < 2 || spare_edges(twin) < FEWEST_TIES) {
        struct twin whole = twin_resized(twin, nodes);
        require_room((double)twin_edges(&whole), nodes, nodes);
        require_memory_for((double)twin_edges(&whole), twin_growth_bytes(&whole));
        return twin_growth(&whole, random);
    }
    struct regions *regions = allocate(1, sizeof *regions);
    *regions =
        (struct regions){.sizes = {size_for(twin, nodes / count, count - nodes % count, count),
                                   size_for(twin, nodes / count + 1, nodes % count, count)},
                         .count = count,
                         .random = random,
                         .nodes = nodes,
                         .turns = MIN(divide_up(twin_event_count(twin), SHORTEST_RUN), MOST_TURNS)};
    regions->pattern_count = regions->sizes[0].patterns + regions->sizes[1].patterns;
    require_memory(regions);
    return steps_generator((struct steps){take_turn, dispose, regions, nodes,
                                          count * twin_edges(&regions->sizes->twin)});
}
