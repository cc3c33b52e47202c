/*
 * A node's exposure is the sum over the steps of choices·k^alpha/Z. With one clock that sums
 * choices/Z, it is summed by parts: the node is touched only when its degree rises, and at the end.
 */
#include "attach/cohorts.h"

#include "base/memory.h"

#include <math.h>

static void enlist(struct cohorts *cohorts, size_t place, uint32_t degree, uint32_t count)
{
    cohorts->of[place] =
        (struct cohort){.fitness = 1, .target = 1, .count = count, .first_degree = degree};
    APPEND(cohorts->listed, cohorts->listed_count, place);
}

static void enlist_node(struct cohorts *cohorts, const struct replay *replay, uint32_t node)
{
    uint32_t degree = replay->degrees[node];
    if (cohorts->of[node].count)
        return;
    enlist(cohorts, node, degree, 1);
    if (degree)
        cohorts->of[(size_t)replay->graph.nodes + degree].count--;
}

void cohorts_list(struct cohorts *cohorts, struct replay *replay)
{
    size_t nodes = replay->graph.nodes;
    while (cohorts->listed_count)
        cohorts->of[cohorts->listed[--cohorts->listed_count]].count = 0;
    RESERVE(cohorts->of, nodes);
    for (const uint32_t *k = replay->present, *end = k + replay->present_count; k < end; k++) {
        RESERVE(cohorts->of, nodes + *k + 1);
        enlist(cohorts, nodes + *k, *k, (uint32_t)replay->counts[*k]);
    }
    for (size_t i = replay->step; i < replay->end; i++) {
        struct edge event = replay->graph.events[i];
        if (counts_first(replay, event))
            enlist_node(cohorts, replay, event.u);
        if (counts_second(replay, event))
            enlist_node(cohorts, replay, event.v);
    }
}

void cohorts_free(struct cohorts *cohorts)
{
    release(cohorts->of);
    release(cohorts->listed);
}

const struct cohort *cohort_of(const struct cohorts *cohorts, const struct replay *replay,
                               uint32_t node)
{
    if (cohorts->of[node].count)
        return &cohorts->of[node];
    uint32_t degree = replay->degrees[node];
    return degree ? &cohorts->of[(size_t)replay->graph.nodes + degree] : NULL;
}

struct exposure_pass {
    struct cohort *cohorts;
    struct power *cache;
    double alpha;
    double sums[MOMENTS];    /* of fitness·k^alpha ln^j k over the nodes */
    double clock, log_clock; /* the sums of choices/Z, and of that times the mean ln k */
    double chosen_logs, expected_logs, information;
};

ALWAYS_INLINE void choose(void *context, uint32_t node, uint32_t degree)
{
    struct exposure_pass *pass = context;
    pass->cohorts[node].chosen += degree > 0;
    pass->chosen_logs += cached_power(pass->cache, degree, pass->alpha)->log;
}

ALWAYS_INLINE void weigh(void *context, double choices)
{
    struct exposure_pass *pass = context;
    double unit = 1 / pass->sums[0], mean = pass->sums[1] * unit;
    pass->clock += choices * unit;
    pass->log_clock += choices * unit * mean;
    pass->expected_logs += choices * mean;
    pass->information += choices * (pass->sums[2] * unit - mean * mean);
}

ALWAYS_INLINE void raise_weight(void *context, uint32_t node, uint32_t degree)
{
    struct exposure_pass *pass = context;
    struct cohort *cohort = &pass->cohorts[node];
    const double *rise = cached_power(pass->cache, degree, pass->alpha)->rise;
    double fitness = cohort->fitness;
    for (size_t j = 0; j < MOMENTS; j++)
        pass->sums[j] += fitness * rise[j];
    cohort->exposure -= rise[0] * pass->clock;
    cohort->slope -= rise[1] * pass->clock - rise[0] * pass->log_clock;
    cohort->last_degree = degree + 1;
}

WIDE_VECTORS struct alpha_derivatives cohorts_pass(struct cohorts *cohorts, struct replay *replay,
                                                   double alpha)
{
    struct exposure_pass pass = {cohorts->of, replay->powers, alpha};
    for (size_t i = 0; i < cohorts->listed_count; i++) {
        struct cohort *cohort = &cohorts->of[cohorts->listed[i]];
        cohort->exposure = cohort->slope = cohort->chosen = 0;
        cohort->last_degree = cohort->first_degree;
        add_moments(pass.sums, cached_power(pass.cache, cohort->first_degree, alpha),
                    cohort->count * cohort->fitness);
    }
    replay_pass(
        replay,
        (struct replay_visitor){choose, weigh, raise_weight, cohorts->of, sizeof *cohorts->of},
        &pass);
    for (size_t i = 0; i < cohorts->listed_count; i++) {
        struct cohort *cohort = &cohorts->of[cohorts->listed[i]];
        const struct power *power = cached_power(pass.cache, cohort->last_degree, alpha);
        cohort->exposure = fmax(0, cohort->exposure + power->weight * pass.clock);
        cohort->slope += power->weight * (power->log * pass.clock - pass.log_clock);
    }
    return (struct alpha_derivatives){pass.chosen_logs - pass.expected_logs, pass.information};
}
