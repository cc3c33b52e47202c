/*
 * A node's exposure is the sum over the steps of choices·k^alpha/Z. With one clock that sums
 * choices/Z, it is summed by parts: the node is touched only when its degree rises, and at the end.
 */
#include "attach/members.h"

#include "base/memory.h"

#include <math.h>

static void enlist(struct members *members, size_t place, uint32_t degree, uint32_t count)
{
    members->of[place] =
        (struct member){.fitness = 1, .aim = 1, .count = count, .first_degree = degree};
    APPEND(members->listed, members->listed_count, place);
}

static void enlist_node(struct members *members, const struct replay *replay, uint32_t node)
{
    uint32_t degree = replay->degrees[node];
    if (members->of[node].count)
        return;
    enlist(members, node, degree, 1);
    if (degree)
        members->of[(size_t)replay->graph.nodes + degree].count--;
}

void members_list(struct members *members, struct replay *replay)
{
    size_t nodes = replay->graph.nodes;
    while (members->listed_count)
        members->of[members->listed[--members->listed_count]].count = 0;
    RESERVE(members->of, nodes);
    for (const uint32_t *k = replay->present, *end = k + replay->present_count; k < end; k++) {
        RESERVE(members->of, nodes + *k + 1);
        enlist(members, nodes + *k, *k, (uint32_t)replay->counts[*k]);
    }
    for (size_t i = replay->step; i < replay->end; i++) {
        struct edge event = replay->graph.events[i];
        if (counts_first(replay, event))
            enlist_node(members, replay, event.u);
        if (counts_second(replay, event))
            enlist_node(members, replay, event.v);
    }
}

void members_free(struct members *members)
{
    release(members->of);
    release(members->listed);
}

const struct member *member_for(const struct members *members, const struct replay *replay,
                                uint32_t node)
{
    if (members->of[node].count)
        return &members->of[node];
    uint32_t degree = replay->degrees[node];
    return degree ? &members->of[(size_t)replay->graph.nodes + degree] : NULL;
}

struct pass {
    struct member *members;
    struct power *cache;
    double alpha;
    double sums[MOMENTS];    /* of fitness·k^alpha ln^j k over the nodes */
    double clock, log_clock; /* the sums of choices/Z, and of that times the mean ln k */
    double chosen_logs, expected_logs, information;
};

ALWAYS_INLINE void choose(void *context, uint32_t node, uint32_t degree)
{
    struct pass *pass = context;
    pass->members[node].chosen += degree > 0;
    pass->chosen_logs += cached_power(pass->cache, degree, pass->alpha)->log;
}

ALWAYS_INLINE void weigh(void *context, double choices)
{
    struct pass *pass = context;
    double unit = 1 / pass->sums[0], mean = pass->sums[1] * unit;
    pass->clock += choices * unit;
    pass->log_clock += choices * unit * mean;
    pass->expected_logs += choices * mean;
    pass->information += choices * (pass->sums[2] * unit - mean * mean);
}

ALWAYS_INLINE void raise_weight(void *context, uint32_t node, uint32_t degree)
{
    struct pass *pass = context;
    struct member *member = &pass->members[node];
    const double *rise = cached_power(pass->cache, degree, pass->alpha)->rise;
    double fitness = member->fitness;
    for (size_t j = 0; j < MOMENTS; j++)
        pass->sums[j] += fitness * rise[j];
    member->exposure -= rise[0] * pass->clock;
    member->slope -= rise[1] * pass->clock - rise[0] * pass->log_clock;
    member->last_degree = degree + 1;
}

WIDE_VECTORS struct members_pass members_pass(struct members *members, struct replay *replay,
                                              double alpha)
{
    struct pass pass = {members->of, replay->powers, alpha};
    for (size_t i = 0; i < members->listed_count; i++) {
        struct member *member = &members->of[members->listed[i]];
        member->exposure = member->slope = member->chosen = 0;
        member->last_degree = member->first_degree;
        add_moments(pass.sums, cached_power(pass.cache, member->first_degree, alpha),
                    member->count * member->fitness);
    }
    replay_pass(
        replay,
        (struct replay_visitor){choose, weigh, raise_weight, members->of, sizeof *members->of},
        &pass);
    for (size_t i = 0; i < members->listed_count; i++) {
        struct member *member = &members->of[members->listed[i]];
        const struct power *power = cached_power(pass.cache, member->last_degree, alpha);
        member->exposure = fmax(0, member->exposure + power->weight * pass.clock);
        member->slope += power->weight * (power->log * pass.clock - pass.log_clock);
    }
    return (struct members_pass){pass.chosen_logs - pass.expected_logs, pass.information};
}
