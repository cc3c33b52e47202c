/* The running sums of ng-attach against rescanning all nodes at every step. */
#include "check.h"

#include "attach/closing.h"
#include "attach/fitness.h"
#include "attach/kernel.h"
#include "graph/simplify.h"

#include <string.h>

enum { NODES = 300 };

/* Seeds of 1 and up give it times, with ever longer steps. It has loops, which announce nodes. */
static struct graph test_graph(unsigned seed, bool two_sided)
{
    struct graph graph = random_graph(seed, NODES, 1500);
    for (struct edge *e = graph.events; two_sided && e < graph.events + graph.event_count; e++)
        if (is_edge(*e))
            *e = (struct edge){e->u / 2 * 2, MIN(e->v, graph.nodes - 2) | 1};
    if (two_sided)
        release(graph_renumber(&graph));
    graph_simplify(&graph);
    struct random random = random_seeded(seed, "times");
    if (seed)
        NEW(graph.times.whole, graph.event_count);
    for (size_t i = 1; seed && i < graph.event_count; i++)
        graph.times.whole[i] = graph.times.whole[i - 1] + !random_below(&random, 1 + seed * seed);
    return graph;
}

/* A step as the definition has it: the degrees before it, and how often it chose each node. */
struct step {
    double degrees[NODES], chosen[NODES], choices;
};

struct history {
    struct step *steps;
    size_t count;
};

static struct history history_of(const struct graph *graph, enum side side, size_t first,
                                 size_t end)
{
    struct history history = {0};
    double degrees[NODES] = {0};
    bool linked[NODES] = {0};
    uint32_t newcomer = NO_NODE;
    int64_t time = -1;
    for (size_t i = 0; i < end; i++) {
        struct edge e = graph->events[i];
        int64_t now = graph->times.whole ? graph->times.whole[i] : (int64_t)i;
        if (!is_edge(e))
            continue;
        if (!history.count || (now != time && e.u != newcomer && e.v != newcomer)) {
            APPEND(history.steps, history.count, (struct step){0});
            memcpy(history.steps[history.count - 1].degrees, degrees, sizeof degrees);
            newcomer = !linked[e.u] ? e.u : !linked[e.v] ? e.v : NO_NODE;
        }
        struct step *step = &history.steps[history.count - 1];
        for (uint32_t which = FIRST_SIDE, node = e.u; which <= SECOND_SIDE; which++, node = e.v) {
            linked[node] = true;
            if (side != BOTH_SIDES && side != which)
                continue;
            step->chosen[node] += i >= first && step->degrees[node] > 0;
            step->choices += i >= first && step->degrees[node] > 0;
            degrees[node]++;
        }
        time = now;
    }
    return history;
}

/* Each node's chance in a step, if it weighs degree^alpha times `factors`. */
static void chances_of(const struct step *step, double alpha, const double *factors,
                       double *chances)
{
    double total = 0;
    for (size_t node = 0; node < NODES; node++)
        total += chances[node] = step->degrees[node] > 0 ? pow(step->degrees[node], alpha) *
                                                               (factors ? factors[node] : 1)
                                                         : 0;
    for (size_t node = 0; node < NODES; node++)
        chances[node] /= total;
}

static double log_likelihood(struct history history, double alpha, const double *factors)
{
    double sum = 0, chances[NODES];
    for (const struct step *step = history.steps; step < history.steps + history.count; step++) {
        chances_of(step, alpha, factors, chances);
        for (size_t node = 0; node < NODES; node++)
            if (step->chosen[node] > 0)
                sum += step->chosen[node] * log(chances[node]);
    }
    return sum;
}

/* Checks three ranges of each test graph. They leave a gap, and cut through steps. */
static void for_each_range(void (*check)(struct replay *, struct history))
{
    for (unsigned test = 0; test < 6; test++) {
        enum side side = test < 4 ? BOTH_SIDES : test == 4 ? FIRST_SIDE : SECOND_SIDE;
        struct graph graph = test_graph(test % 4, side != BOTH_SIDES);
        struct replay replay = replay_of(&graph, side);
        const size_t ranges[][2] = {{0, 501}, {501, 803}, {950, graph.event_count}};
        for (size_t i = 0; i < LENGTH(ranges); i++) {
            struct history history = history_of(&graph, side, ranges[i][0], ranges[i][1]);
            replay_range(&replay, ranges[i][0], ranges[i][1]);
            check(&replay, history);
            release(history.steps);
        }
        replay_free(&replay);
        graph_free(&graph);
    }
}

static void check_exponent(struct replay *replay, struct history history)
{
    struct exponent found = exponent_of(replay);
    double choices = 0, h = 1e-3, at[3];
    for (size_t step = 0; step < history.count; step++)
        choices += history.steps[step].choices;
    for (int i = 0; i < 3; i++)
        at[i] = log_likelihood(history, found.alpha + (i - 1) * h, NULL);
    double information = (2 * at[1] - at[0] - at[2]) / (h * h);
    CHECK_NEAR(found.choices, choices, 0);
    CHECK_NEAR((at[2] - at[0]) / (2 * h) / information, 0, 1e-6);
    CHECK_NEAR(found.error, 1 / sqrt(information), 1e-6);
}

TEST(attach_exponent_matches_a_rescan)
{
    for_each_range(check_exponent);
}

static size_t bin_holding(const struct kernel *kernel, double degree)
{
    size_t bin = 0;
    while (bin < kernel->count && (double)kernel->bins[bin].hi < degree)
        bin++;
    return bin;
}

/* The variance of bin `bin`, by Gauss-Seidel on the information, with `reference` held still. */
static double variance_of(double (*information)[MOST_BINS], size_t count, size_t reference,
                          size_t bin)
{
    double x[MOST_BINS] = {0};
    for (unsigned sweep = 0; sweep < 3000; sweep++)
        for (size_t a = 0; a < count; a++) {
            double rest = a == bin;
            for (size_t b = 0; b < count; b++)
                rest -= information[a][b] * x[b];
            x[a] += a == reference ? 0 : rest / information[a][a];
        }
    return x[bin];
}

static void check_kernel(const struct kernel *kernel, struct history history)
{
    double chosen[MOST_BINS] = {0}, expected[MOST_BINS] = {0};
    double information[MOST_BINS][MOST_BINS] = {0};
    for (const struct step *step = history.steps; step < history.steps + history.count; step++) {
        double weights[MOST_BINS] = {0}, total = 0;
        for (size_t node = 0; node < NODES && step->choices > 0; node++)
            if (step->degrees[node] > 0) {
                size_t bin = bin_holding(kernel, step->degrees[node]);
                chosen[bin] += step->chosen[node];
                weights[bin] += kernel->bins[bin].weight;
                total += kernel->bins[bin].weight;
            }
        for (size_t a = 0; a < kernel->count && step->choices > 0; a++) {
            expected[a] += step->choices * weights[a] / total;
            for (size_t b = 0; b < kernel->count; b++)
                information[a][b] +=
                    step->choices * weights[a] / total * ((a == b) - weights[b] / total);
        }
    }
    size_t reference = 0;
    while (kernel->bins[reference].error > 0)
        reference++;
    CHECK(kernel->bins[reference].weight == 1);
    for (size_t bin = 0; bin < kernel->count; bin++) {
        double error = kernel->bins[bin].weight *
                       sqrt(variance_of(information, kernel->count, reference, bin));
        CHECK_NEAR(kernel->bins[bin].chosen, chosen[bin], 0);
        CHECK_NEAR(expected[bin], chosen[bin], 1e-3);
        CHECK_NEAR(kernel->bins[bin].error, error, 0.01 * error);
    }
}

/* Only the ranges in which every bin has a weight can be checked from outside. */
static unsigned whole_kernels;

static void check_whole_kernel(struct replay *replay, struct history history)
{
    struct kernel kernel = kernel_of(replay);
    for (size_t bin = 0; bin < kernel.count; bin++)
        if (isnan(kernel.bins[bin].weight))
            return;
    check_kernel(&kernel, history);
    whole_kernels++;
}

TEST(attach_kernel_matches_a_rescan)
{
    for_each_range(check_whole_kernel);
    CHECK(whole_kernels >= 6);
}

/* At the best fit, the score of alpha is 0 and each fitness is (chosen + s)/(exposure + s). */
static void check_fitness(struct replay *replay, struct history history)
{
    struct cohorts cohorts = {0};
    struct fitness found = fitness_of(replay, &cohorts);
    double fitnesses[NODES] = {0}, chances[NODES], chosen[NODES] = {0}, expected[NODES] = {0};
    double alpha = found.exponent.alpha, variance = found.spread * found.spread, h = 1e-4;
    for (uint32_t node = 0; node < replay->graph.nodes; node++)
        fitnesses[node] = fitness_at(cohort_of(&cohorts, replay, node), found.spread).fitness;
    for (const struct step *step = history.steps; step < history.steps + history.count; step++) {
        chances_of(step, alpha, fitnesses, chances);
        for (size_t node = 0; node < NODES && step->choices > 0; node++) {
            chosen[node] += step->chosen[node];
            expected[node] += step->choices * chances[node];
        }
    }
    for (uint32_t node = 0; node < replay->graph.nodes; node++) {
        CHECK_NEAR(fitness_at(cohort_of(&cohorts, replay, node), 1).chosen, chosen[node], 0);
        CHECK_NEAR(fitnesses[node], 1 + variance * (chosen[node] - expected[node]), 0.01);
    }
    double rise = log_likelihood(history, alpha + h, fitnesses) -
                  log_likelihood(history, alpha - h, fitnesses);
    CHECK_NEAR(rise / (2 * h), 0, 0.1);
    cohorts_free(&cohorts);
}

TEST(attach_fitness_matches_a_rescan)
{
    for_each_range(check_fitness);
}

static void count_closing(const struct graph *graph, const size_t *ends, struct closing *counts)
{
    size_t n = graph->nodes;
    bool *joined = allocate(n * n, sizeof *joined), *linked = allocate(n, sizeof *linked);
    for (size_t i = 0; i < graph->event_count; i++) {
        struct edge e = graph->events[i];
        if (!is_edge(e))
            continue;
        for (; i >= *ends; ends++)
            counts++;
        bool common = false;
        for (size_t w = 0; w < n; w++)
            common |= joined[e.u * n + w] && joined[e.v * n + w];
        counts->closed += common;
        counts->inner += linked[e.u] && linked[e.v];
        linked[e.u] = linked[e.v] = joined[e.u * n + e.v] = joined[e.v * n + e.u] = true;
    }
    release(joined);
    release(linked);
}

static void check_closing(struct graph graph)
{
    graph_simplify(&graph);
    size_t count = graph.event_count, ends[] = {count / 3, count / 3, count / 2, count};
    struct closing naive[LENGTH(ends)] = {0};
    count_closing(&graph, ends, naive);
    struct closing *parts = closing_finish(closing_begin(&graph, ends, LENGTH(ends)), KEEP_EVENTS);
    CHECK(!memcmp(parts, naive, sizeof naive));
    struct closing *whole = closing_finish(closing_begin(&graph, &count, 1), SPEND_EVENTS);
    CHECK(whole->closed == naive[0].closed + naive[2].closed + naive[3].closed);
    CHECK(whole->inner == naive[0].inner + naive[2].inner + naive[3].inner);
    release(parts);
    release(whole);
    graph_free(&graph);
}

TEST(attach_closing_matches_a_rescan)
{
    const uint32_t sizes[][2] = {{1, 1}, {2, 3}, {9, 30}, {60, 900}, {700, 601}, {1100, 9000}};
    for (size_t size = 0; size < LENGTH(sizes); size++)
        check_closing(random_graph(size, sizes[size][0], sizes[size][1]));
}

/* Nearly every edge joins an odd node to an even one. */
TEST(attach_closing_in_a_dense_graph_with_few_triangles)
{
    struct random random = random_seeded(1, "dense");
    struct graph graph = {.event_count = 60000, .nodes = 600};
    NEW(graph.events, graph.event_count);
    for (size_t i = 0; i < graph.event_count; i++) {
        uint32_t u = (uint32_t)random_below(&random, graph.nodes);
        uint32_t v = 2 * (uint32_t)random_below(&random, graph.nodes / 2);
        graph.events[i] = (struct edge){u, v + (u + (i % 500 > 0)) % 2};
    }
    release(graph_renumber(&graph));
    check_closing(graph);
}
