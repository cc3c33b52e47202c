/*
 * The mean degree fixes η for each m, so the search is over m and its splits into π and ν. It goes
 * up in m, since more removal only shrinks the giant, and uses that clustering falls with π and ν.
 */
#include "calibrate/tune.h"

#include "base/memory.h"
#include "measure/clustering.h"
#include "model/reduction.h"

#include <math.h>

/* In edges before the reduction. */
static const double SMALL_PILOT = 8e5, LARGE_PILOT = 1.3e7, SEARCH_BUDGET = 6e7;
static const double AIM = 0.75; /* of a tolerance; the rest is left for another seed's noise */
static const double MOST_ETA = 0.98, SAME_GIANT = 0.005;

enum { FINALISTS = 3, DEGREE_TRIES = 12, FURTHER_LINKS = 2 };

struct search {
    struct profile wanted;
    struct random growth, removal;
    struct tuning *tried;
    size_t count;
    double spent;
};

struct profile profile_of(struct graph *simple)
{

    struct forest forest = {0};
    forest_add(&forest, simple);
    struct components components = forest_components(&forest);
    release(components.sizes);
    release(forest.parents);
    struct clustering clustering = clustering_of(simple, SPEND_EVENTS);
    struct profile profile = {simple->nodes, histogram_mean(&clustering.histogram),
                              clustering.c_deg2, (double)components.giant / simple->nodes};
    clustering_free(&clustering);
    return profile;
}

/* Solves k = (2m - m(m + 1)/N)(n - 1)/(N - 1), the expected mean degree, for N. */
static double nodes_to_grow(double m, double survivors, double mean_degree)
{
    double reach = (survivors - 1) / mean_degree, half = 0.5 + m * reach;
    return round(half + sqrt(MAX(half * half - m * (m + 1) * reach, 0)));
}

/* The triangles that preferential attachment closes by chance, roughly. */
static double chance_clustering(double m, double nodes)
{
    return m / 8 * pow(log(nodes), 2) / nodes;
}

/* From a pilot of `grown` nodes to the full size, where the mean degree is close to its
 * expectation. */
static void extrapolate(struct tuning *tuning, double grown)
{
    double m = (double)pinu_links(tuning->pinu), full = (double)tuning->pinu.nodes,
           c = tuning->pilot.c_deg2;
    /* With one pick, all of a node's links lie in one neighbourhood, and chance adds little. */
    double by_chance = !tuning->pinu.nu      ? c
                       : tuning->pinu.pi > 1 ? MIN(chance_clustering(m, grown), c)
                                             : 0;
    tuning->pilot.c_deg2 =
        c - by_chance * (1 - chance_clustering(m, full) / chance_clustering(m, grown));
    tuning->pilot.mean_degree = (2 * m - m * (m + 1) / full) * (1 - tuning->eta);
}

static void run_pilot(struct search *search, struct tuning *tuning, double most_edges)
{
    struct pinu pinu = tuning->pinu;
    uint64_t m = pinu_links(pinu);
    pinu.nodes =
        MIN(pinu.nodes, MAX((uint64_t)most_edges / m, MIN(150 * m, (uint64_t)LARGE_PILOT / m)));
    struct graph graph = generate_graph(pinu_generator(pinu, search->growth));
    search->spent += (double)graph.event_count;
    uint32_t *ranks = survival_ranks(&graph, ATTACK_RANDOM, search->removal);
    reduce(&graph, ranks, tuning->eta);
    release(ranks);
    release(graph_renumber(&graph));
    tuning->pilot = profile_of(&graph);
    release(graph.events);
    if (pinu.nodes < tuning->pinu.nodes)
        extrapolate(tuning, (double)pinu.nodes);
}

static void set_size(struct tuning *tuning, double grown, uint64_t survivors)
{
    tuning->pinu.nodes =
        MAX(MAX((uint64_t)MIN(grown, MAX_NODES), survivors), pinu_links(tuning->pinu) + 1);
    tuning->eta = 1 - (double)survivors / (double)tuning->pinu.nodes;
}

/* A graph with no node of degree 2 has no triangle either. */
static double clustering_error(const struct search *search, const struct tuning *tuning)
{
    return (isnan(tuning->pilot.c_deg2) ? 0 : tuning->pilot.c_deg2) - search->wanted.c_deg2;
}

static bool meets_clustering(const struct search *search, const struct tuning *tuning)
{
    return fabs(clustering_error(search, tuning)) <= AIM * CLUSTERING_TOLERANCE;
}

static bool is_better(const struct search *search, const struct tuning *one,
                      const struct tuning *other)
{
    double lead = one->pilot.giant_share - other->pilot.giant_share;
    if (meets_clustering(search, one) && meets_clustering(search, other) && fabs(lead) > SAME_GIANT)
        return lead > 0;
    return fabs(clustering_error(search, one)) < fabs(clustering_error(search, other));
}

static bool must_fall_short(const struct search *search, struct pinu pinu)
{
    for (const struct tuning *t = search->tried; t < search->tried + search->count; t++)
        if (t->pinu.pi <= pinu.pi && (t->pinu.nu ? t->pinu.nu <= pinu.nu : !pinu.nu) &&
            clustering_error(search, t) < -CLUSTERING_TOLERANCE)
            return true;
    return false;
}

/* Returns whether any split meets the clustering. */
static bool try_links(struct search *search, uint64_t m, double grown)
{
    bool met = false;
    for (uint64_t pi = 1; pi <= m; pi++) {
        struct tuning tuning = {.pinu = {0, pi, m / pi - 1}};
        if (m % pi || must_fall_short(search, tuning.pinu))
            continue;
        set_size(&tuning, grown, search->wanted.nodes);
        run_pilot(search, &tuning, SMALL_PILOT);
        APPEND(search->tried, search->count, tuning);
        met |= meets_clustering(search, &tuning);
    }
    return met;
}

static void survey(struct search *search)
{
    double n = (double)search->wanted.nodes, k = search->wanted.mean_degree;
    uint64_t m = 1, last = UINT64_MAX;
    while (m + 1 < search->wanted.nodes &&
           (double)m * (2 - (double)(m + 1) / n) < k * (1 - DEGREE_TOLERANCE / 2))
        m++;
    do {
        if (try_links(search, m, nodes_to_grow((double)m, n, k)))
            last = MIN(last, m + FURTHER_LINKS);
        m++;
    } while (m <= last && search->spent < SEARCH_BUDGET && k / 2 / (double)m > 1 - MOST_ETA);
}

static double degree_error(const struct search *search, const struct tuning *tuning)
{
    return tuning->pilot.mean_degree / search->wanted.mean_degree - 1;
}

/* In a small graph the mean degree depends on which hubs go, so nearby sizes are tried. */
static struct tuning confirm(struct search *search, struct tuning tuning)
{
    double m = (double)pinu_links(tuning.pinu), grown = (double)tuning.pinu.nodes;
    if (m * grown > SMALL_PILOT)
        run_pilot(search, &tuning, LARGE_PILOT);
    struct tuning best = tuning;
    for (int tries = 1; tries < DEGREE_TRIES && m * grown <= SMALL_PILOT &&
                        fabs(degree_error(search, &best)) > DEGREE_TOLERANCE / 2;
         tries++) {
        int offset = tries % 2 ? (tries + 1) / 2 : -tries / 2;
        set_size(&tuning, grown + offset * ceil(grown / 400), search->wanted.nodes);
        run_pilot(search, &tuning, SMALL_PILOT);
        best =
            fabs(degree_error(search, &tuning)) < fabs(degree_error(search, &best)) ? tuning : best;
    }
    return best;
}

static struct tuning take_best(struct search *search)
{
    struct tuning *best = search->tried;
    for (struct tuning *t = best + 1; t < search->tried + search->count; t++)
        best = is_better(search, t, best) ? t : best;
    struct tuning taken = *best;
    *best = search->tried[--search->count];
    return taken;
}

struct tuning tune_pinu(struct profile wanted, struct random growth, struct random removal)
{
    struct search search = {.wanted = wanted, .growth = growth, .removal = removal};
    survey(&search);
    struct tuning best = confirm(&search, take_best(&search));
    for (int i = 1; i < FINALISTS && search.count && !meets_clustering(&search, &best); i++) {
        struct tuning next = confirm(&search, take_best(&search));
        best = is_better(&search, &next, &best) ? next : best;
    }
    release(search.tried);
    return best;
}
