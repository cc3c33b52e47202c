#include "model/schedule.h"

#include "base/message.h"
#include "model/generator.h"

#include <inttypes.h>
#include <math.h>

static double growth_rate(const struct rates *rates)
{
    return rates->p + rates->q + 2 * rates->r;
}

/* Equations 14 and 19, with time eliminated. */
static double homophily_edges_at(const struct rates *rates, double nodes)
{
    return floor((double)rates->h0 * pow(nodes / rates->n0, 2 * rates->s / growth_rate(rates)) +
                 0.5);
}

struct schedule schedule_by_rates(struct rates rates, uint64_t nodes, struct random random)
{
    struct schedule schedule = {
        .nodes = nodes, .uniform_edges = rates.h0, .rates = rates, .random = random};
    double g = growth_rate(&rates), n = (double)nodes, edges_per_node = (rates.p + rates.r) / g;
    if (!(g > 0))
        fail_usage("no node would ever arrive; give a rate of arrival above 0");
    if (n > ceil(rates.n0) && rates.h0 > 0) {
        double start = ceil(rates.n0);
        /* A node that arrives alone can be joined only by an I edge or one of the first H0. */
        double alone = rates.q / g * (1 - rates.p / (g + rates.p));
        require_room(floor(edges_per_node * start) + (double)rates.h0, start, start);
        require_room(floor(edges_per_node * n) + homophily_edges_at(&rates, n), n,
                     MIN(n, n * (1 - alone) + 2 * (double)rates.h0));
        schedule.most_homophily_edges = (uint64_t)MIN(homophily_edges_at(&rates, n + 1), 0x1p63);
    }
    schedule.most_arrival_edges = nodes;
    return schedule;
}

struct schedule schedule_by_marks(struct event_counts *marks, size_t count, double scale,
                                  uint64_t nodes, struct random random)
{
    double last = (double)counted_nodes(marks[count - 1]) * scale;
    if (last < 2 || last > MAX_NODES - 4)
        fail_usage("the twin would have %.0f nodes, and must have 2 to %u; change --scale", last,
                   MAX_NODES - 4);
    for (struct event_counts *mark = marks; mark < marks + count; mark++) {
        for (size_t type = 0; type < EVENT_TYPES; type++)
            mark->of[type] = (uint64_t)MIN(round((double)mark->of[type] * scale), 0x1p62);
    }
    struct event_counts end = marks[count - 1];
    if (nodes > counted_nodes(end))
        fail_usage("the schedule ends at %" PRIu64 " nodes; lower -n, or raise --scale",
                   counted_nodes(end));
    require_room((double)counted_edges(end), last, (double)counted_nodes(end));
    size_t reached = 0;
    while (reached + 1 < count && (!nodes || counted_nodes(marks[reached]) <= nodes))
        reached++;
    return (struct schedule){.nodes = nodes ? nodes : counted_nodes(end) + 1,
                             .uniform_edges = 1,
                             .most_arrival_edges =
                                 marks[reached].of[EVENT_R] + marks[reached].of[EVENT_I],
                             .most_homophily_edges = marks[reached].of[EVENT_H],
                             .marks = marks,
                             .mark_count = count,
                             .random = random};
}

/* An I event needs an old node; with none, and nothing else to draw, its node comes alone. */
static enum event_type draw_arrival(struct schedule *schedule, double r, double i, double z)
{
    i = counted_nodes(schedule->done) ? i : 0;
    double drawn = random_unit(&schedule->random) * (r + i + z);
    return drawn < r ? EVENT_R : drawn < r + i ? EVENT_I : EVENT_Z;
}

static double nodes_with(const struct schedule *schedule, enum event_type arrival)
{
    return (double)(counted_nodes(schedule->done) + 1 + (arrival == EVENT_R));
}

/* The edges due at a size come just before the arrival that reaches it, so snapshots have them. */
static struct step step_by_rates(struct schedule *schedule)
{
    const struct rates *rates = &schedule->rates;
    struct step step = {.arrival = draw_arrival(schedule, rates->r, rates->p, rates->q)};
    if ((double)counted_nodes(schedule->done) >= rates->n0 && rates->h0 > 0)
        step.homophily_edges =
            (uint64_t)homophily_edges_at(rates, nodes_with(schedule, step.arrival));
    return step;
}

static double left_until(const struct schedule *schedule, const struct event_counts *mark,
                         enum event_type type)
{
    return (double)(mark->of[type] - MIN(mark->of[type], schedule->done.of[type]));
}

/* Arrivals are drawn without replacement, so each mark is met exactly. */
static struct step step_by_marks(struct schedule *schedule)
{
    const struct event_counts *to = &schedule->marks[schedule->next_mark];
    struct event_counts from = schedule->next_mark ? to[-1] : (struct event_counts){0};
    if (counted_nodes(schedule->done) >= counted_nodes(*to)) {
        schedule->next_mark++;
        return (struct step){to->of[EVENT_H], EVENT_H};
    }
    enum event_type arrival =
        draw_arrival(schedule, left_until(schedule, to, EVENT_R), left_until(schedule, to, EVENT_I),
                     left_until(schedule, to, EVENT_Z));
    double n0 = (double)counted_nodes(from), n1 = (double)counted_nodes(*to);
    double h0 = (double)from.of[EVENT_H], h1 = (double)to->of[EVENT_H];
    double n = MIN(nodes_with(schedule, arrival), n1);
    /* H follows a power of n between marks, as in the model. From 0 it rises as a square. */
    double due = h0 > 0 && n0 > 0 ? h0 * pow(h1 / h0, log(n / n0) / log(n1 / n0))
                                  : h1 * pow((n - n0) / (n1 - n0), 2);
    return (struct step){(uint64_t)MIN(round(due), h1), arrival};
}

bool schedule_next(struct schedule *schedule, struct step *step)
{
    if (counted_nodes(schedule->done) >= schedule->nodes ||
        (schedule->marks && schedule->next_mark == schedule->mark_count))
        return false;
    *step = schedule->marks ? step_by_marks(schedule) : step_by_rates(schedule);
    step->homophily_edges -= MIN(step->homophily_edges, schedule->done.of[EVENT_H]);
    schedule->done.of[EVENT_H] += step->homophily_edges;
    schedule->done.of[step->arrival] += step->arrival != EVENT_H;
    return true;
}
