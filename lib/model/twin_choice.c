#include "model/twin_choice.h"

#include "model/steps.h"

#include <limits.h>
#include <math.h>

enum { HOST_TRIES = 16, SOURCE_TRIES = 8, TARGET_TRIES = 6, ISLAND_TRIES = 6, BLIND_TRIES = 32 };

enum { SMALL_ISLAND = 8 };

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
    return lookahead_draw(&chooser->ahead[rule == RULE_DEGREE], &chooser->graph, chooser->sketches,
                          rule, &chooser->random);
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

/* A dormant node declines any second edge, and the others one with the chance (degree /
 * ceiling)^16.
 */
ALWAYS_INLINE bool accepts(struct chooser *chooser, uint32_t node)
{
    double degree = degree_of(chooser, node), ceiling = chooser->habits[CEILING];
    if (degree == 1 && is_dormant(chooser, node))
        return false;
    if (2 * degree < ceiling) /* that chance is too small to be worth a draw */
        return true;
    double chance = degree / ceiling;
    for (unsigned squarings = 0; squarings < 4; squarings++)
        chance *= chance;
    return !by_chance(chooser, chance);
}

/* The nodes on islands, less those that should be. */
ALWAYS_INLINE double surplus(const struct chooser *chooser)
{
    return chooser->graph.nodes - chooser->islands.sizes[MAINLAND] - chooser->outside;
}

/* So much of a surplus is let pass. */
ALWAYS_INLINE double slack_of(const struct chooser *chooser)
{
    return 1 + MIN(chooser->outside, chooser->islands.sizes[MAINLAND]) / 32;
}

uint32_t choose_host(struct chooser *chooser)
{
    double excess = surplus(chooser), slack = slack_of(chooser);
    bool abroad = excess < -slack && chooser->islands.count, ashore = excess >= slack / 2;
    uint32_t host = NO_NODE;
    for (unsigned tries = 0; tries < HOST_TRIES; tries++) {
        bool local = by_chance(chooser, chooser->habits[HOST_LOCALITY]);
        host = preferred(chooser, chooser->habits[HOST_PREFERENCE],
                         local ? chooser->graph.nodes - 1 : NO_NODE);
        if (accepts(chooser, host) &&
            (abroad == ashore || (island_of(&chooser->islands, host) == MAINLAND) == ashore))
            return host;
    }
    return abroad ? islands_draw(&chooser->islands, &chooser->random) : host;
}

ALWAYS_INLINE bool is_free(const struct chooser *chooser, uint32_t source, uint32_t target)
{
    return (!chooser->sides || chooser->sides[source] != chooser->sides[target]) &&
           source != target &&
           (!sketch_may_have(&chooser->sketches[source], target) ||
            can_join(&chooser->graph, source, target));
}

bool share_a_neighbour(const struct growing *graph, struct edge pair)
{
    bool shorter = growing_degree(graph, pair.u) <= growing_degree(graph, pair.v);
    struct urn through = neighbour_urn(graph, shorter ? pair.u : pair.v);
    for (size_t i = 0; i < through.size; i++)
        if (are_neighbours(&graph->neighbours, shorter ? pair.v : pair.u, through.nodes[i]))
            return true;
    return false;
}

/* Two sides rule out triangles by themselves. */
ALWAYS_INLINE bool breaks_ban(const struct chooser *chooser, uint32_t source, uint32_t target)
{
    return !chooser->triangles && !chooser->sides &&
           share_a_neighbour(&chooser->graph, (struct edge){source, target});
}

/* It is for bridge() to join components, as the schedule asks. */
ALWAYS_INLINE bool may_meet(struct chooser *chooser, uint32_t source, uint32_t target)
{
    return island_of(&chooser->islands, source) == island_of(&chooser->islands, target);
}

/* Closes a triangle, or a square if there are to be none. */
ALWAYS_INLINE uint32_t two_steps_away(struct chooser *chooser, uint32_t source)
{
    uint32_t node = rule_draw(&chooser->graph, RULE_CLOSURE, source, random_bits(&chooser->random));
    node = chooser->triangles ? node : any_neighbour(chooser, node);
    prefetch(&chooser->sketches[node]);
    return node;
}

/* Each unit of cohesion walks once more, and keeps the node that shares most with the source. */
ALWAYS_INLINE uint32_t closing(struct chooser *chooser, uint32_t source)
{
    enum { WALKS = 16 };
    _Static_assert(MOST_COHESION + 1 <= WALKS, "room for every walk");
    int rivals = (int)about(chooser, chooser->habits[COHESION]);
    if (!rivals || !chooser->triangles || degree_of(chooser, source) < 2)
        return two_steps_away(chooser, source);
    /* All walks come first, so that their cache misses overlap. */
    uint32_t nodes[WALKS] = {0};
    for (int i = 0; i <= rivals; i++)
        nodes[i] = two_steps_away(chooser, source);
    const struct sketch *own = &chooser->sketches[source];
    int best = INT_MIN;
    for (int i = 0; i <= rivals; i++) {
        const struct sketch *its = &chooser->sketches[nodes[i]];
        int mutual = sketch_may_have(own, nodes[i]) + sketch_may_have(its, source);
        int taken = (nodes[i] == source) | (mutual == 2);
        int score = sketch_overlap(own, its) - taken * SKETCH_BITS * SKETCH_BITS;
        best = MAX(best, score * WALKS + i); /* which keeps the place without a branch */
    }
    return nodes[(unsigned)best % WALKS];
}

enum reach { BY_CLOSURE, IN_COHORT, ANYWHERE };

/* NO_NODE if the node that was drawn will not do. */
ALWAYS_INLINE uint32_t candidate(struct chooser *chooser, uint32_t source, enum reach reach)
{
    uint32_t node = reach == BY_CLOSURE ? closing(chooser, source)
                                        : preferred(chooser, chooser->habits[TARGET_PREFERENCE],
                                                    reach == IN_COHORT ? source : NO_NODE);
    return node != NO_NODE && is_free(chooser, source, node) && accepts(chooser, node) &&
                   (reach == BY_CLOSURE || may_meet(chooser, source, node)) &&
                   !breaks_ban(chooser, source, node)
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
WIDE_VECTORS static uint32_t target_for(struct chooser *chooser, uint32_t source)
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

/* If the habits find no node on the mainland, it is small, and the last bridge's end will do. */
static uint32_t landing_for(struct chooser *chooser, uint32_t source)
{
    for (unsigned tries = 0; tries < BLIND_TRIES; tries++) {
        bool local = by_chance(chooser, chooser->habits[TARGET_LOCALITY]) && tries < TARGET_TRIES;
        uint32_t target =
            preferred(chooser, chooser->habits[TARGET_PREFERENCE], local ? source : NO_NODE);
        if (island_of(&chooser->islands, target) == MAINLAND && is_free(chooser, source, target) &&
            accepts(chooser, target))
            return target;
    }
    return is_free(chooser, source, chooser->shore) ? chooser->shore : NO_NODE;
}

ALWAYS_INLINE uint32_t island_size(struct chooser *chooser, uint32_t node)
{
    return chooser->islands.sizes[island_of(&chooser->islands, node)];
}

/* Of a few nodes on islands, the one whose island is nearest to this size. There must be one. */
static uint32_t islander(struct chooser *chooser, double size)
{
    uint32_t best = islands_draw(&chooser->islands, &chooser->random);
    for (unsigned i = 0; i < ISLAND_TRIES; i++) {
        uint32_t node = i % 2 ? islands_draw(&chooser->islands, &chooser->random)
                              : preferred(chooser, chooser->habits[SOURCE_PREFERENCE], NO_NODE);
        if (island_of(&chooser->islands, node) != MAINLAND &&
            fabs(island_size(chooser, node) - size) < fabs(island_size(chooser, best) - size))
            best = node;
    }
    return best;
}

/*
 * From an island to the mainland, or to another island if too few nodes would be left outside. Its
 * target is NO_NODE if the schedule is better kept without it.
 */
static struct edge bridge(struct chooser *chooser, bool too_many)
{
    struct islands *islands = &chooser->islands;
    double excess = surplus(chooser), slack = slack_of(chooser);
    double wanted = excess > 0 ? excess + slack : SMALL_ISLAND * random_unit(&chooser->random);
    uint32_t source = islander(chooser, wanted), size = island_size(chooser, source);
    if (size <= 2 * excess + slack && (too_many || 4 * size > excess)) {
        uint32_t target = landing_for(chooser, source);
        chooser->shore = target == NO_NODE ? chooser->shore : source;
        return (struct edge){source, target};
    }
    uint32_t target = islands_draw(islands, &chooser->random);
    bool fits = too_many && !may_meet(chooser, source, target) &&
                is_free(chooser, source, target) &&
                size + island_size(chooser, target) <= islands->sizes[MAINLAND];
    return (struct edge){source, fits ? target : NO_NODE};
}

/* The last resort, where the habits find nothing: the graph is nearly full, or at its ceiling. */
static struct edge any_free_pair(struct chooser *chooser)
{
    for (unsigned tries = 0; tries < BLIND_TRIES; tries++) {
        uint32_t source = draw(chooser, RULE_UNIFORM), target = draw(chooser, RULE_UNIFORM);
        if (is_free(chooser, source, target) && may_meet(chooser, source, target) &&
            !breaks_ban(chooser, source, target))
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

/* Bridges keep the number of islands, and now and then take in one that has grown too large. */
struct edge choose_pair(struct chooser *chooser)
{
    struct edge pair = {NO_NODE, NO_NODE};
    bool too_many =
        chooser->islands.count && chooser->bridging > 0 && by_chance(chooser, chooser->bridging);
    unsigned bridges = too_many ? SOURCE_TRIES : surplus(chooser) > 2 * slack_of(chooser);
    while (pair.v == NO_NODE && bridges--)
        pair = bridge(chooser, too_many);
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
