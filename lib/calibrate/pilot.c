#include "calibrate/pilot.h"

#include "base/memory.h"
#include "measure/clustering.h"
#include "model/reduction.h"

#include <math.h>

const struct pilot_size SMALL_PILOT = {8e5, 73}, LARGE_PILOT = {1.3e7, 32};

enum { FEWEST_NODES_PER_LINK = 4 };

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
double nodes_to_grow(uint64_t m, uint64_t survivors, double mean_degree)
{
    double links = (double)m, reach = (double)(survivors - 1) / mean_degree;
    double half = 0.5 + links * reach;
    return round(half + sqrt(MAX(half * half - links * (links + 1) * reach, 0)));
}

void tuning_set_size(struct tuning *tuning, double grown, uint64_t survivors)
{
    tuning->pinu.nodes =
        MAX((uint64_t)MAX(MIN(grown, MAX_NODES), (double)survivors), pinu_links(tuning->pinu) + 1);
    tuning->eta = 1 - (double)survivors / (double)tuning->pinu.nodes;
}

/* The clustering that preferential attachment gives by chance, to first order. */
static double sparse_chance(double m, double nodes)
{
    return m / 8 * pow(log(nodes), 2) / nodes;
}

static double sparse_clustering_at_full_size(const struct tuning *tuning, double grown)
{
    double m = (double)pinu_links(tuning->pinu), c = tuning->pilot.c_deg2;
    /* With one pick, all of a node's links lie in one neighbourhood, and chance adds little. */
    double by_chance = !tuning->pinu.nu      ? c
                       : tuning->pinu.pi > 1 ? MIN(sparse_chance(m, grown), c)
                                             : 0;
    return c -
           by_chance * (1 - sparse_chance(m, (double)tuning->pinu.nodes) / sparse_chance(m, grown));
}

/* With many links it depends on nodes / m alone. The constants are fitted to graphs with ν = 0. */
static double crowded_chance(double m, double nodes)
{
    double chance = m / 8 * pow(log(nodes / m) + 2.5, 2) / nodes;
    return chance + 0.7 * pow(chance, 3);
}

/* Measured clustering is close to chance + limit / (1 + 3 chance), whatever the split of m. */
static double crowded_clustering_at_full_size(const struct tuning *tuning, double grown)
{
    double m = (double)pinu_links(tuning->pinu);
    double small = crowded_chance(m, grown), full = crowded_chance(m, (double)tuning->pinu.nodes);
    double limit = tuning->pinu.nu ? (tuning->pilot.c_deg2 - small) * (1 + 3 * small) : 0;
    return full + MAX(limit, 0) / (1 + 3 * full);
}

/* At the full size the mean degree is close to its expectation. */
static void extrapolate(struct tuning *tuning, double grown, struct pilot_size size)
{
    double m = (double)pinu_links(tuning->pinu), full = (double)tuning->pinu.nodes;
    tuning->pilot.c_deg2 = pinu_links(tuning->pinu) > size.crowded_above
                               ? crowded_clustering_at_full_size(tuning, grown)
                               : sparse_clustering_at_full_size(tuning, grown);
    tuning->pilot.mean_degree = (2 * m - m * (m + 1) / full) * (1 - tuning->eta);
}

double run_pilot(struct tuning *tuning, struct pilot_size size, struct random growth,
                 struct random removal)
{
    struct pinu pinu = tuning->pinu;
    uint64_t m = pinu_links(pinu);
    pinu.nodes = MIN(pinu.nodes, MAX((uint64_t)size.edges / m, FEWEST_NODES_PER_LINK * m));
    struct graph graph = generate_graph(pinu_generator(pinu, growth));
    double edges = (double)graph.event_count;
    uint32_t *ranks = survival_ranks(&graph, ATTACK_RANDOM, removal);
    reduce(&graph, ranks, tuning->eta);
    release(ranks);
    release(graph_renumber(&graph));
    tuning->pilot = profile_of(&graph);
    release(graph.events);
    if (pinu.nodes < tuning->pinu.nodes)
        extrapolate(tuning, (double)pinu.nodes, size);
    return edges;
}
