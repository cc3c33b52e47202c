/*
 * The mean degree fixes η for each m, so the search is over m and its splits into π and ν. It goes
 * up in m, since more removal only shrinks the giant, and uses that clustering falls with π and ν.
 * A small graph's pilots are noisy, so before a target is given up, nearby sizes are tried.
 */
#include "calibrate/tune.h"

#include "base/memory.h"

#include <assert.h>
#include <math.h>

static const double DEGREE_TOLERANCE = 0.03, CLUSTERING_TOLERANCE = 0.02;
static const double AIM = 0.75; /* of a tolerance; the rest is left for another seed's noise */
static const double MOST_ETA = 0.98, SAME_GIANT = 0.005;
static const double SURVEY_BUDGET = 6e7, RETRY_BUDGET = 2e7; /* in edges grown */

enum { FINALISTS = 3, DEGREE_TRIES = 12, FURTHER_LINKS = 2, MOST_RETRIES = 400 };

struct search {
    struct profile wanted;
    struct random growth, removal;
    struct tuning *tried; /* the last `confirmed` of them have been finalists */
    size_t count, confirmed;
    double spent;
    double noise; /* how far a pilot's clustering is taken to be off */
    bool dense;   /* pilots are dear, and every choice gives one component */
    bool out_of_nodes;
};

static void spend_on_pilot(struct search *search, struct tuning *tuning, struct pilot_size size)
{
    search->spent += run_pilot(tuning, size, search->growth, search->removal);
}

static double degree_error(const struct search *search, const struct tuning *tuning)
{
    return tuning->pilot.mean_degree / search->wanted.mean_degree - 1;
}

/* A graph with no node of degree 2 has no triangle either. */
static double clustering_error(const struct search *search, const struct tuning *tuning)
{
    return (isnan(tuning->pilot.c_deg2) ? 0 : tuning->pilot.c_deg2) - search->wanted.c_deg2;
}

static bool meets_degree(const struct search *search, const struct tuning *tuning)
{
    return fabs(degree_error(search, tuning)) <= DEGREE_TOLERANCE;
}

static bool meets_clustering(const struct search *search, const struct tuning *tuning)
{
    return fabs(clustering_error(search, tuning)) <= CLUSTERING_TOLERANCE;
}

static bool meets_both(const struct search *search, const struct tuning *tuning)
{
    return meets_degree(search, tuning) && meets_clustering(search, tuning);
}

static bool meets_aim(const struct search *search, const struct tuning *tuning)
{
    return fabs(clustering_error(search, tuning)) <= AIM * CLUSTERING_TOLERANCE;
}

static bool is_better(const struct search *search, const struct tuning *one,
                      const struct tuning *other)
{
    double lead = one->pilot.giant_share - other->pilot.giant_share;
    if (meets_aim(search, one) && meets_aim(search, other) && fabs(lead) > SAME_GIANT)
        return lead > 0;
    return fabs(clustering_error(search, one)) < fabs(clustering_error(search, other));
}

static bool same_split(struct pinu one, struct pinu other)
{
    return one.pi == other.pi && one.nu == other.nu;
}

/* It was tried, or a choice with more clustering fell short. */
static bool needs_no_pilot(const struct search *search, struct pinu pinu)
{
    for (const struct tuning *t = search->tried; t < search->tried + search->count; t++) {
        bool has_more = t->pinu.pi <= pinu.pi && (t->pinu.nu ? t->pinu.nu <= pinu.nu : !pinu.nu);
        if (same_split(t->pinu, pinu) ||
            (has_more && clustering_error(search, t) < -CLUSTERING_TOLERANCE - search->noise))
            return true;
    }
    return false;
}

static double size_for(const struct search *search, uint64_t m)
{
    return nodes_to_grow(m, search->wanted.nodes, search->wanted.mean_degree);
}

struct splits {
    bool met, above, below; /* whether any split's clustering is so */
};

static struct splits try_links(struct search *search, uint64_t m)
{
    struct splits found = {0};
    for (uint64_t pi = 1; pi <= m; pi++) {
        struct tuning tuning = {.pinu = {0, pi, m / pi - 1}};
        if (m % pi || needs_no_pilot(search, tuning.pinu))
            continue;
        tuning_set_size(&tuning, size_for(search, m), search->wanted.nodes);
        spend_on_pilot(search, &tuning, SMALL_PILOT);
        APPEND(search->tried, search->count, tuning);
        double error = clustering_error(search, &tuning);
        found.met |= meets_aim(search, &tuning);
        found.above |= error > 0;
        found.below |= error < 0;
        if (search->dense && error < CLUSTERING_TOLERANCE / 4)
            break;
    }
    return found;
}

/* The least m that gives the mean degree with no node removed. */
static uint64_t fewest_links(struct profile wanted)
{
    uint64_t m = 1;
    while (m + 1 < wanted.nodes && (double)m * (2 - (double)(m + 1) / (double)wanted.nodes) <
                                       wanted.mean_degree * (1 - DEGREE_TOLERANCE / 2))
        m++;
    return m;
}

/* Goes on for `further` links past the first that meets the clustering. */
static void survey(struct search *search, uint64_t further, double budget)
{
    uint64_t m = fewest_links(search->wanted), last = UINT64_MAX;
    budget += search->spent;
    do {
        struct splits found = try_links(search, m);
        /* In a dense graph, further links only give other steps over the same range. */
        if (search->dense && (found.met || !found.above || !found.below))
            break;
        last = found.met ? MIN(last, m + further) : last;
        search->out_of_nodes = size_for(search, ++m) > MAX_NODES * (1 + DEGREE_TOLERANCE);
    } while (m <= last && search->spent < budget && !search->out_of_nodes &&
             search->wanted.mean_degree / 2 / (double)m > 1 - MOST_ETA);
}

/* 0, 1, -1, 2, -2, ... */
static int alternating(int turn)
{
    return turn % 2 ? (turn + 1) / 2 : -turn / 2;
}

/* In a small graph the mean degree depends on which hubs go, so nearby sizes are tried. */
static struct tuning confirm(struct search *search, struct tuning tuning)
{
    if (edges_to_grow(tuning.pinu) > SMALL_PILOT.edges) {
        spend_on_pilot(search, &tuning, LARGE_PILOT);
        return tuning;
    }
    struct tuning best = tuning;
    double grown = (double)tuning.pinu.nodes;
    for (int turn = 1;
         turn < DEGREE_TRIES && fabs(degree_error(search, &best)) > DEGREE_TOLERANCE / 2; turn++) {
        tuning_set_size(&tuning, grown + alternating(turn) * ceil(grown / 400),
                        search->wanted.nodes);
        spend_on_pilot(search, &tuning, SMALL_PILOT);
        if (fabs(degree_error(search, &tuning)) < fabs(degree_error(search, &best)))
            best = tuning;
    }
    return best;
}

/* The best choice that has not been a finalist yet. It is moved to join those that have. */
static struct tuning next_finalist(struct search *search)
{
    struct tuning *best = search->tried,
                  *last = &search->tried[search->count - ++search->confirmed];
    for (struct tuning *t = best + 1; t <= last; t++)
        best = is_better(search, t, best) ? t : best;
    struct tuning taken = *best;
    *best = *last;
    return *last = taken;
}

static struct tuning best_finalist(struct search *search)
{
    assert(search->tried); /* a survey always tries its first choice */
    size_t finalists = search->dense ? 1 : MIN(search->count, FINALISTS);
    struct tuning best = confirm(search, next_finalist(search));
    while (search->confirmed < finalists && !meets_aim(search, &best)) {
        struct tuning next = confirm(search, next_finalist(search));
        best = is_better(search, &next, &best) ? next : best;
    }
    return best;
}

/* The mean degree comes first, since a size can nearly always be found that meets it. */
static bool improves_on(const struct search *search, const struct tuning *one,
                        const struct tuning *best)
{
    return meets_degree(search, one) &&
           (!meets_degree(search, best) || is_better(search, one, best));
}

/* A choice that luck could carry to the target. */
struct near_miss {
    struct tuning tuning;
    double ideal_sizes; /* the sum of the sizes that would have given its pilots the mean degree */
    double pilots;
};

static void retry(struct search *search, struct near_miss *near_miss, int turn, struct tuning *best)
{
    struct tuning *tuning = &near_miss->tuning;
    double ideal = near_miss->ideal_sizes / near_miss->pilots;
    double grown = round(ideal) + alternating(turn) * ceil(ideal / 2000);
    tuning_set_size(tuning, grown, search->wanted.nodes);
    spend_on_pilot(search, tuning, LARGE_PILOT);
    near_miss->ideal_sizes += (double)tuning->pinu.nodes * (1 + degree_error(search, tuning));
    near_miss->pilots++;
    *best = improves_on(search, tuning, best) ? *tuning : *best;
}

/* Each size draws anew which nodes go. The choices share the budget equally. */
static void retry_sizes(struct search *search, struct tuning *best)
{
    struct near_miss *near_misses = NULL;
    size_t count = 0;
    for (const struct tuning *t = search->tried; t < search->tried + search->count; t++)
        if ((same_split(t->pinu, best->pinu) && !meets_degree(search, best)) ||
            fabs(clustering_error(search, t)) <= CLUSTERING_TOLERANCE + search->noise)
            APPEND(
                near_misses, count,
                (struct near_miss){*t, (double)t->pinu.nodes * (1 + degree_error(search, t)), 1});
    for (int turn = 0; turn < MOST_RETRIES && !meets_both(search, best); turn++)
        for (size_t i = 0; i < count; i++)
            if (near_misses[i].pilots * edges_to_grow(near_misses[i].tuning.pinu) * (double)count <=
                RETRY_BUDGET)
                retry(search, &near_misses[i], turn, best);
    release(near_misses);
}

struct tuned tune_pinu(struct profile wanted, struct random growth, struct random removal)
{
    uint64_t m = fewest_links(wanted);
    struct search search = {.wanted = wanted,
                            .growth = growth,
                            .removal = removal,
                            .dense = m > SMALL_PILOT.crowded_above &&
                                     (double)(m * wanted.nodes) > SMALL_PILOT.edges};
    survey(&search, FURTHER_LINKS, SURVEY_BUDGET);
    struct tuning best = best_finalist(&search);
    /* Three standard errors of a mean over the nodes, whose own clustering is between 0 and 1. */
    search.noise = search.dense ? 0 : 1.5 / sqrt((double)wanted.nodes);
    retry_sizes(&search, &best);
    if (!meets_both(&search, &best) && search.noise > CLUSTERING_TOLERANCE / 2) {
        survey(&search, MAX_NODES, RETRY_BUDGET);
        retry_sizes(&search, &best);
    }
    release(search.tried);
    return (struct tuned){best, meets_degree(&search, &best), meets_clustering(&search, &best),
                          search.out_of_nodes};
}
