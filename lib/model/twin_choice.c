#include "model/twin_choice.h"

#include "model/steps.h"

#include <math.h>

enum { HOST_TRIES = 16, SOURCE_TRIES = 8, TARGET_TRIES = 6, BLIND_TRIES = 32 };

ALWAYS_INLINE bool by_chance(struct chooser *chooser, double chance)
{
    return happens(chance, random_bits(&chooser->random));
}

/* One of the two whole numbers around `mean`, which is not negative. */
ALWAYS_INLINE unsigned about(struct chooser *chooser, double mean)
{
    return mean > 0 ? (unsigned)(mean + random_unit(&chooser->random)) : 0;
}

ALWAYS_INLINE uint32_t degree_of(const struct chooser *chooser, uint32_t node)
{
    return growing_degree(&chooser->graph, node);
}

ALWAYS_INLINE uint32_t any_neighbour(struct chooser *chooser, uint32_t node)
{
    return urn_draw(neighbour_urn(&chooser->graph, node), random_bits(&chooser->random));
}

ALWAYS_INLINE uint32_t draw(struct chooser *chooser, enum rule rule)
{
    return rule_draw(&chooser->graph, rule, NO_NODE, random_bits(&chooser->random));
}

ALWAYS_INLINE uint32_t in_cohort(struct chooser *chooser, uint32_t node)
{
    uint32_t first = node - MIN(node, chooser->cohort);
    uint64_t end = MIN((uint64_t)node + chooser->cohort + 1, chooser->graph.nodes);
    return first + (uint32_t)random_below(&chooser->random, end - first);
}

/*
 * Preference 0 is a uniform draw, and 1 a draw by degree. Each unit beyond those draws one more
 * node, and keeps the larger or the smaller. Within a cohort every draw is uniform.
 */
ALWAYS_INLINE uint32_t preferred(struct chooser *chooser, double preference, uint32_t near)
{
    bool larger = preference > 0;
    unsigned rivals = about(chooser, fabs(preference));
    bool by_degree = larger && rivals && near == NO_NODE && chooser->graph.edges;
    uint32_t best = NO_NODE;
    for (unsigned i = by_degree; i <= rivals; i++) {
        uint32_t node = near != NO_NODE ? in_cohort(chooser, near)
                        : by_degree     ? draw(chooser, RULE_DEGREE)
                                        : draw(chooser, RULE_UNIFORM);
        if (best == NO_NODE || (degree_of(chooser, node) > degree_of(chooser, best)) == larger)
            best = node;
    }
    return best;
}

/* A node declines an edge with the chance (degree / ceiling)^4. */
ALWAYS_INLINE bool accepts(struct chooser *chooser, uint32_t node)
{
    double degree = degree_of(chooser, node), ceiling = chooser->habits[CEILING];
    if (8 * degree < ceiling) /* that chance is too small to be worth a draw */
        return true;
    double square = degree * degree / (ceiling * ceiling);
    return !by_chance(chooser, square * square);
}

/* The nodes on islands, less those that should be. */
ALWAYS_INLINE double surplus(const struct chooser *chooser)
{
    return chooser->graph.nodes - chooser->islands.sizes[MAINLAND] - chooser->outside;
}

uint32_t choose_host(struct chooser *chooser)
{
    double slack = 2 + chooser->outside / 64;
    uint32_t host = NO_NODE;
    if (surplus(chooser) < -slack)
        host = islands_draw(&chooser->islands, &chooser->random);
    if (host != NO_NODE)
        return host;
    for (unsigned tries = 0; tries < HOST_TRIES; tries++) {
        bool local = by_chance(chooser, chooser->habits[HOST_LOCALITY]);
        host = preferred(chooser, chooser->habits[HOST_PREFERENCE],
                         local ? chooser->graph.nodes - 1 : NO_NODE);
        if (accepts(chooser, host) &&
            (surplus(chooser) <= slack || island_of(&chooser->islands, host) == MAINLAND))
            break;
    }
    return host;
}

ALWAYS_INLINE bool is_free(const struct chooser *chooser, uint32_t source, uint32_t target)
{
    return (!chooser->sides || chooser->sides[source] != chooser->sides[target]) &&
           can_join(&chooser->graph, source, target);
}

/* Two islands may merge while they stay smaller than the mainland, which only bridge() extends. */
ALWAYS_INLINE bool may_meet(struct chooser *chooser, uint32_t source, uint32_t target)
{
    struct islands *islands = &chooser->islands;
    uint32_t one = island_of(islands, source), other = island_of(islands, target);
    return one == other || islands->sizes[one] + islands->sizes[other] < islands->sizes[MAINLAND];
}

/* Closes a triangle, or a square if there are two sides. */
ALWAYS_INLINE uint32_t two_steps_away(struct chooser *chooser, uint32_t source)
{
    uint32_t node = rule_draw(&chooser->graph, RULE_CLOSURE, source, random_bits(&chooser->random));
    return chooser->sides ? any_neighbour(chooser, node) : node;
}

/* Looks again, a few times, for a node that is also linked to a second neighbour of the source. */
ALWAYS_INLINE uint32_t closing(struct chooser *chooser, uint32_t source)
{
    uint32_t node = two_steps_away(chooser, source);
    if (chooser->sides || degree_of(chooser, source) < 2)
        return node;
    for (unsigned looks = about(chooser, chooser->habits[COHESION]); looks; looks--) {
        if (can_join(&chooser->graph, source, node) &&
            are_neighbours(&chooser->graph.neighbours, any_neighbour(chooser, source), node))
            break;
        node = two_steps_away(chooser, source);
    }
    return node;
}

enum reach { BY_CLOSURE, IN_COHORT, ANYWHERE };

/* NO_NODE if the node that was drawn will not do. */
ALWAYS_INLINE uint32_t candidate(struct chooser *chooser, uint32_t source, enum reach reach)
{
    uint32_t node = reach == BY_CLOSURE ? closing(chooser, source)
                                        : preferred(chooser, chooser->habits[TARGET_PREFERENCE],
                                                    reach == IN_COHORT ? source : NO_NODE);
    return node != NO_NODE && is_free(chooser, source, node) && accepts(chooser, node) &&
                   (reach == BY_CLOSURE || may_meet(chooser, source, node))
               ? node
               : NO_NODE;
}

/* The ratio of the larger degree to the smaller. */
ALWAYS_INLINE double unlikeness(const struct chooser *chooser, uint32_t one, uint32_t other)
{
    double a = degree_of(chooser, one) + 1.0, b = degree_of(chooser, other) + 1.0;
    return MAX(a, b) / MIN(a, b);
}

ALWAYS_INLINE enum reach reach_of(struct chooser *chooser, uint32_t source)
{
    const double *habits = chooser->habits;
    double degree = degree_of(chooser, source), high = degree / (degree + chooser->mean_degree);
    if (by_chance(chooser, habits[CLOSURE_LOW] * (1 - high) + habits[CLOSURE_HIGH] * high))
        return BY_CLOSURE;
    return by_chance(chooser, habits[TARGET_LOCALITY]) ? IN_COHORT : ANYWHERE;
}

/* The reach is kept for some tries, or closure, which often fails, could never prevail. */
static uint32_t target_for(struct chooser *chooser, uint32_t source)
{
    enum reach reach = reach_of(chooser, source);
    double likeness = chooser->habits[LIKENESS];
    unsigned wanted = 1 + about(chooser, fabs(likeness));
    uint32_t best = NO_NODE;
    for (unsigned failures = 0; wanted && failures < TARGET_TRIES;) {
        uint32_t node = candidate(chooser, source, reach);
        if (node == NO_NODE) {
            failures++;
            continue;
        }
        wanted--;
        if (best == NO_NODE || (unlikeness(chooser, source, node) <
                                unlikeness(chooser, source, best)) == (likeness > 0))
            best = node;
    }
    return best;
}

/* From an island to the mainland. Its target is NO_NODE if none was found. */
static struct edge bridge(struct chooser *chooser)
{
    struct islands *islands = &chooser->islands;
    uint32_t source = islands_draw(islands, &chooser->random);
    if (islands->sizes[island_of(islands, source)] > 2 * surplus(chooser) + 1)
        return (struct edge){source, NO_NODE};
    for (unsigned tries = 0; tries < BLIND_TRIES; tries++) {
        bool local = by_chance(chooser, chooser->habits[TARGET_LOCALITY]) && tries < TARGET_TRIES;
        uint32_t target =
            preferred(chooser, chooser->habits[TARGET_PREFERENCE], local ? source : NO_NODE);
        if (island_of(islands, target) == MAINLAND && is_free(chooser, source, target) &&
            accepts(chooser, target))
            return (struct edge){source, target};
    }
    return (struct edge){source, is_free(chooser, source, MAINLAND) ? MAINLAND : NO_NODE};
}

/* The last resort, where the habits find nothing: the graph is nearly full, or at its ceiling. */
static struct edge any_free_pair(struct chooser *chooser)
{
    for (unsigned tries = 0; tries < BLIND_TRIES; tries++) {
        uint32_t source = draw(chooser, RULE_UNIFORM), target = draw(chooser, RULE_UNIFORM);
        if (is_free(chooser, source, target) && may_meet(chooser, source, target))
            return (struct edge){source, target};
    }
    uint32_t nodes = chooser->graph.nodes;
    uint32_t source = draw(chooser, RULE_UNIFORM), target = draw(chooser, RULE_UNIFORM);
    while (degree_of(chooser, source) ==
           (chooser->sides ? chooser->on_side[!chooser->sides[source]] : nodes - 1))
        source = (source + 1) % nodes;
    while (!is_free(chooser, source, target))
        target = (target + 1) % nodes;
    return (struct edge){source, target};
}

struct edge choose_pair(struct chooser *chooser)
{
    struct edge pair = {NO_NODE, NO_NODE};
    if (surplus(chooser) >= 1)
        pair = bridge(chooser);
    bool burst = by_chance(chooser, chooser->habits[BURST]);
    for (unsigned tries = 0; pair.v == NO_NODE && tries < SOURCE_TRIES; tries++) {
        pair.u = burst && tries < 2
                     ? chooser->eager
                     : preferred(chooser, chooser->habits[SOURCE_PREFERENCE], NO_NODE);
        if (accepts(chooser, pair.u))
            pair.v = target_for(chooser, pair.u);
    }
    return pair.v == NO_NODE ? any_free_pair(chooser) : pair;
}
