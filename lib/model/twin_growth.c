#include "model/twin_growth.h"

#include "model/steps.h"
#include "model/twin_choice.h"

#include <math.h>

enum { KEPT = KEEP_ENDS | KEEP_NEIGHBOURS };

/* A value that moves evenly from the start of a phase to its end. */
struct ramp {
    double from, to;
};

struct growing_twin {
    struct twin twin;
    struct chooser chooser;
    size_t phases_begun;
    struct event_counts left; /* of the phase */
    double due[EVENT_TYPES];  /* when each type is next, as a share of the phase */
    double interval[EVENT_TYPES];
    struct ramp outside, ceiling;
};

static double along(struct ramp ramp, double share)
{
    return ramp.from + (ramp.to - ramp.from) * share;
}

/* It rises with the edges, from a quarter of the early era's value to that of each era's end. */
static double ceiling_before(const struct twin *twin, size_t phase)
{
    double edges = (double)counted_edges(twin_events(twin, 0, phase));
    double early = (double)counted_edges(twin_events(twin, 0, twin->early_phases));
    double at_half = twin->habits[EARLY][CEILING], at_end = twin->habits[LATE][CEILING];
    return edges <= early ? along((struct ramp){at_half / 4, at_half}, edges / fmax(early, 1))
                          : along((struct ramp){at_half, at_end},
                                  (edges - early) / ((double)twin_edges(twin) - early));
}

static double arrivals_per_link(struct event_counts events)
{
    return (double)(events.of[EVENT_I] + events.of[EVENT_R]) / (double)MAX(events.of[EVENT_H], 1);
}

/* A phase with few newcomers has few bursts. Scaling the odds needs no pow(), which may vary. */
static double burst_in(const struct twin *twin, size_t phase, enum era era)
{
    double usual =
        arrivals_per_link(era == EARLY ? twin_events(twin, 0, twin->early_phases)
                                       : twin_events(twin, twin->early_phases, twin->phase_count));
    double burst = twin->habits[era][BURST];
    double weight = burst * arrivals_per_link(twin->phases[phase].events);
    return weight > 0 ? weight / (weight + (1 - burst) * usual) : 0;
}

static void begin_phase(struct growing_twin *growth)
{
    const struct twin *twin = &growth->twin;
    struct chooser *chooser = &growth->chooser;
    size_t phase = growth->phases_begun++;
    enum era era = phase < twin->early_phases ? EARLY : LATE;
    memcpy(chooser->habits, twin->habits[era], sizeof chooser->habits);
    chooser->habits[BURST] = burst_in(twin, phase, era);
    struct event_counts total = twin_events(twin, 0, phase + 1);
    double nodes = (double)MAX(counted_nodes(total), 1);
    chooser->mean_degree = fmax(2 * (double)counted_edges(total) / nodes, 1);
    chooser->cohort = (uint32_t)fmax(sqrt(nodes), chooser->mean_degree);
    growth->outside = (struct ramp){growth->outside.to, (double)twin->phases[phase].outside};
    growth->ceiling = (struct ramp){ceiling_before(twin, phase), ceiling_before(twin, phase + 1)};
    for (enum event_type type = 0; type < EVENT_TYPES; type++) {
        growth->left.of[type] += twin->phases[phase].events.of[type];
        growth->interval[type] = 1 / (double)MAX(growth->left.of[type], 1);
        /* A phase ends as an H event does, so that its last newcomer has its turn. */
        growth->due[type] = !growth->left.of[type] ? INFINITY
                            : type == EVENT_H      ? growth->interval[type] / 2
                                                   : 0;
    }
}

/* Each type is spread evenly over the phase. EVENT_TYPES if nothing more can happen in it. */
static enum event_type next_type(const struct growing_twin *growth)
{
    enum event_type next = EVENT_TYPES;
    double soonest = INFINITY;
    for (enum event_type type = 0; type < EVENT_TYPES; type++) {
        bool possible = type == EVENT_H   ? free_pairs(&growth->chooser) > 0
                        : type == EVENT_I ? growth->chooser.graph.nodes > 0
                                          : true;
        if (possible && growth->due[type] < soonest)
            soonest = growth->due[next = type];
    }
    return next;
}

/* `host` is NO_NODE for a node that founds an island. */
static void arrive(struct chooser *chooser, uint32_t node, uint32_t host)
{
    if (host == NO_NODE)
        islands_found(&chooser->islands, node);
    else
        islands_settle(&chooser->islands, node, host);
    if (chooser->sides) {
        chooser->sides[node] = host == NO_NODE ? node % 2 == 1 : !chooser->sides[host];
        chooser->on_side[chooser->sides[node]]++;
    }
    if (host != NO_NODE && happens(chooser->habits[EAGER], random_bits(&chooser->random)))
        chooser->eager = node;
}

static struct edge event_of(struct chooser *chooser, enum event_type type)
{
    uint32_t node = chooser->graph.nodes;
    if (type == EVENT_H) {
        struct edge pair = choose_pair(chooser);
        uint32_t one = island_of(&chooser->islands, pair.u);
        uint32_t other = island_of(&chooser->islands, pair.v);
        if (one != other)
            islands_merge(&chooser->islands, one, other);
        return pair;
    }
    uint32_t host = type == EVENT_I ? choose_host(chooser) : NO_NODE;
    arrive(chooser, node, host);
    if (type == EVENT_R)
        arrive(chooser, node + 1, node);
    return (struct edge){node, type == EVENT_I ? host : node + (type == EVENT_R)};
}

static size_t next_events(void *model, struct edge *events, size_t room)
{
    struct growing_twin *growth = model;
    struct chooser *chooser = &growth->chooser;
    size_t count = 0;
    while (count < room) {
        enum event_type type = next_type(growth);
        if (type == EVENT_TYPES) {
            if (growth->phases_begun == growth->twin.phase_count)
                break;
            begin_phase(growth);
            continue;
        }
        double share = growth->due[type];
        growth->due[type] = --growth->left.of[type] ? share + growth->interval[type] : INFINITY;
        chooser->outside = along(growth->outside, share);
        chooser->habits[CEILING] = along(growth->ceiling, share);
        events[count] = event_of(chooser, type);
        growing_add(&chooser->graph, events[count++]);
    }
    return count;
}

static void dispose(void *model)
{
    struct growing_twin *growth = model;
    growing_free(&growth->chooser.graph);
    islands_free(&growth->chooser.islands);
    release(growth->chooser.sides);
    release(growth);
}

struct generator twin_growth(const struct twin *twin, struct random random)
{
    uint32_t nodes = (uint32_t)twin_nodes(twin);
    struct growing_twin *growth = allocate(1, sizeof *growth);
    growth->twin = *twin;
    growth->chooser =
        (struct chooser){growing_for(nodes, twin_edges(twin), KEPT), islands_for(nodes), random};
    if (twin->bipartite)
        NEW(growth->chooser.sides, nodes);
    begin_phase(growth);
    uint64_t alone = twin_events(twin, 0, twin->phase_count).of[EVENT_Z];
    return (struct generator){next_events, dispose, growth, twin_edges(twin) + alone};
}

double twin_growth_bytes(const struct twin *twin)
{
    double nodes = (double)twin_nodes(twin);
    return growing_bytes(nodes, (double)twin_edges(twin), KEPT) + 13 * nodes;
}
