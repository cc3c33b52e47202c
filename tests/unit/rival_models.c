/* The random choices of the rival models against their definitions. */
#include "replay.h"

#include "model/copying.h"
#include "model/nearest.h"
#include "model/preferential.h"

/* Takes the events in odd portions, to cross the ends of the model's steps. */
static struct graph grown(struct generator generator)
{
    struct graph graph = {0};
    for (size_t added = 1; added; graph.event_count += added) {
        RESERVE(graph.events, graph.event_count + 7);
        added = generator.next(generator.model, graph.events + graph.event_count, 7);
    }
    generator.dispose(generator.model);
    return graph;
}

static const struct edge *replay_clique(struct replay *graph, const struct edge *event, uint64_t m)
{
    for (uint64_t i = 0; i < m * (m + 1) / 2; i++) {
        CHECK(MAX(event->u, event->v) <= m && !graph->joined[event->u][event->v]);
        add_event(graph, *event++);
    }
    return event;
}

static void normalise(double *weights)
{
    double total = 0;
    for (size_t node = 0; node < NODES; node++)
        total += weights[node];
    for (size_t node = 0; node < NODES && total > 0; node++)
        weights[node] /= total;
}

/* The stream does not show which edge was the last preferential one, so `last` has the odds. */
static void replay_preferential_links(const struct replay *graph, const struct edge *links,
                                      const struct preferential *model, const double *weights,
                                      struct picks *picks)
{
    bool taken[NODES] = {false};
    double last[NODES] = {0};
    for (size_t link = 0; link < model->m; link++) {
        uint32_t picked = links[link].v;
        double triad = link ? model->triad : 0, chances[NODES] = {0};
        for (uint32_t node = 0; node < graph->nodes; node++)
            chances[node] = taken[node] ? 0 : weights[node];
        normalise(chances);
        for (uint32_t node = 0; node < graph->nodes; node++)
            chances[node] *= 1 - triad;
        double by_weight = chances[picked];
        for (size_t i = 0; i < link; i++) {
            double near[NODES] = {0};
            for (uint32_t node = 0; node < graph->nodes; node++)
                near[node] = !taken[node] && graph->joined[links[i].v][node];
            normalise(near);
            for (uint32_t node = 0; node < graph->nodes; node++)
                chances[node] += triad * last[i] * near[node];
            last[i] *= triad * near[picked];
        }
        last[link] = by_weight;
        normalise(last);
        CHECK(links[link].u == graph->nodes);
        note_pick(picks, graph, chances, picked);
        taken[picked] = true;
    }
}

static void replay_internal(const struct replay *graph, struct edge edge, struct picks picks[2])
{
    double first[NODES] = {0}, second[NODES] = {0};
    for (uint32_t node = 0; node < graph->nodes; node++) {
        first[node] = graph->degree[node] + 1 < graph->nodes ? graph->degree[node] : 0;
        second[node] = node == edge.u || graph->joined[edge.u][node] ? 0 : graph->degree[node];
    }
    note_pick(&picks[0], graph, first, edge.u);
    note_pick(&picks[1], graph, second, edge.v);
}

static void check_preferential(struct preferential model)
{
    struct picks picks[3] = {0};
    for (uint64_t seed = 0; seed < 1000; seed++) {
        struct random random = random_seeded(seed, "test");
        struct graph made = grown(preferential_generator(model, random));
        struct replay graph = {0};
        const struct edge *event = replay_clique(&graph, made.events, model.m);
        while (event < made.events + made.event_count) {
            if (event->u < graph.nodes) {
                replay_internal(&graph, *event, picks + 1);
                add_event(&graph, *event++);
                continue;
            }
            double weights[NODES];
            for (uint32_t node = 0; node < graph.nodes; node++)
                weights[node] = pow(graph.degree[node] + model.offset, model.power) *
                                (model.fitness ? preferential_fitness(random, node) : 1);
            replay_preferential_links(&graph, event, &model, weights, picks);
            for (size_t link = 0; link < model.m; link++)
                add_event(&graph, *event++);
        }
        CHECK(graph.nodes == model.nodes);
        release(made.events);
    }
    for (size_t role = 0; role < (model.internal > 0 ? 3 : 1); role++)
        CHECK(as_expected(&picks[role]));
}

TEST(preferential_weights)
{
    check_preferential((struct preferential){20, 3, .power = 1});
    check_preferential((struct preferential){30, 1, .power = 0.5});
    check_preferential((struct preferential){20, 2, .power = 1, .offset = -1.5});
    check_preferential((struct preferential){20, 3, .power = 4, .fitness = true});
    check_preferential((struct preferential){20, 2, .power = -2, .offset = 1});
    check_preferential((struct preferential){21, 17, .power = 1});
}

TEST(preferential_triads_and_internal_edges)
{
    check_preferential((struct preferential){20, 4, .power = 1, .triad = 0.6});
    check_preferential((struct preferential){20, 3, .power = 2, .fitness = true, .triad = 1});
    check_preferential((struct preferential){20, 1, .power = 1, .internal = 2.5});
    check_preferential(
        (struct preferential){24, 2, .power = 2, .triad = 0.3, .internal = 1, .acceleration = 0.8});
}

/* A node grows as t^(fitness / 1.255), which the nodes of each quarter of fitness must show. */
TEST(preferential_fitness_sets_the_growth)
{
    enum { EARLY = 10000, LATE = 100000, M = 4 };
    struct random random = random_seeded(1, "test");
    struct graph graph = generate_graph(
        preferential_generator((struct preferential){LATE, M, 1, .fitness = true}, random));
    double early[4] = {0}, late[4] = {0};
    for (const struct edge *edge = graph.events; edge < graph.events + graph.event_count; edge++)
        for (size_t side = 0; side < 2; side++) {
            uint32_t node = side ? edge->v : edge->u;
            size_t quarter = (size_t)(4 * preferential_fitness(random, node));
            early[quarter] += node > EARLY / 10 && edge->u < EARLY;
            late[quarter] += node > EARLY / 10 && node < EARLY;
        }
    for (size_t quarter = 0; quarter < 4; quarter++)
        CHECK_NEAR(log10(late[quarter] / early[quarter]), ((double)quarter + 0.5) / 4 / 1.255,
                   0.04);
}

/* `prototypes` has the odds of each, given the links so far. */
static void replay_copied_links(const struct replay *graph, const struct edge *links, uint64_t m,
                                double p, uint32_t out[NODES][NODES], struct picks *picks)
{
    bool taken[NODES] = {false};
    double prototypes[NODES] = {0};
    for (uint32_t node = 0; node < graph->nodes; node++)
        prototypes[node] = 1;
    for (uint32_t link = 0; link < m; link++) {
        uint32_t picked = out[graph->nodes][link] = links[link].v;
        double chances[NODES] = {0}, uniform = 0, free_nodes = graph->nodes - link;
        for (uint32_t node = 0; node < graph->nodes; node++) {
            double copying = taken[out[node][link]] ? 0 : p;
            chances[out[node][link]] += prototypes[node] * copying;
            uniform += prototypes[node] * (1 - copying) / free_nodes;
            prototypes[node] *= copying * (out[node][link] == picked) + (1 - copying) / free_nodes;
        }
        for (uint32_t node = 0; node < graph->nodes; node++)
            chances[node] += taken[node] ? 0 : uniform;
        note_pick(picks, graph, chances, picked);
        taken[picked] = true;
    }
}

TEST(copying_by_kleinberg)
{
    for (uint32_t m = 1; m < 20; m = 3 * m + 2) {
        struct picks picks = {0};
        uint32_t out[NODES][NODES] = {{0}};
        for (uint32_t node = 0; node <= m; node++)
            for (uint32_t link = 0; link < m; link++)
                out[node][link] = link < node ? link : link + 1;
        for (uint64_t seed = 0; seed < 2000; seed++) {
            struct graph made = grown(copying_generator(24, m, 0.7, random_seeded(seed, "test")));
            struct replay graph = {0};
            for (const struct edge *event = replay_clique(&graph, made.events, m);
                 graph.nodes < 24;) {
                replay_copied_links(&graph, event, m, 0.7, out, &picks);
                for (size_t link = 0; link < m; link++)
                    add_event(&graph, *event++);
            }
            release(made.events);
        }
        CHECK(as_expected(&picks));
    }
}

static void note_uniform_pick(struct picks *picks, const struct replay *graph, uint32_t picked)
{
    double alike[NODES];
    for (size_t node = 0; node < NODES; node++)
        alike[node] = 1;
    note_pick(picks, graph, alike, picked);
}

/* So many trials of that chance gave so many successes, within four standard deviations. */
static void check_share(double successes, double trials, double chance)
{
    CHECK_NEAR(successes, chance * trials, 4 * sqrt(trials * chance * (1 - chance)));
}

TEST(copying_by_lambiotte)
{
    struct picks prototypes = {0};
    double offered = 0, copied = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        struct graph made = grown(dense_copying_generator(40, 0.6, random_seeded(seed, "test")));
        struct replay graph = {0};
        uint32_t prototype = 0;
        for (const struct edge *event = replay_clique(&graph, made.events, 1);
             event < made.events + made.event_count; add_event(&graph, *event++))
            if (event->u == graph.nodes) {
                note_uniform_pick(&prototypes, &graph, prototype = event->v);
                offered += graph.degree[prototype];
            } else {
                CHECK(graph.joined[prototype][event->v] && !graph.joined[event->u][event->v]);
                copied++;
            }
        release(made.events);
    }
    CHECK(as_expected(&prototypes));
    check_share(copied, offered, 0.6);
}

TEST(nearest_neighbours_close_uniform_potential_edges)
{
    struct picks picks[3] = {0};
    double steps = 0, closed = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        struct graph made = grown(nearest_generator(30, 0.7, random_seeded(seed, "test")));
        struct replay graph = {0};
        double potential[NODES][NODES] = {{0}}, of_later_end[NODES] = {0}, count = 0;
        for (const struct edge *event = replay_clique(&graph, made.events, 1);
             event < made.events + made.event_count; add_event(&graph, *event++)) {
            steps += count > 0;
            if (event->u == graph.nodes) {
                note_uniform_pick(&picks[0], &graph, event->v);
                for (uint32_t node = 0; node < graph.nodes; node++)
                    potential[event->u][node] = graph.joined[event->v][node];
                count += of_later_end[event->u] = graph.degree[event->v];
            } else {
                note_pick(&picks[1], &graph, of_later_end, event->u);
                note_pick(&picks[2], &graph, potential[event->u], event->v);
                potential[event->u][event->v] = 0;
                of_later_end[event->u]--;
                count--;
                closed++;
            }
        }
        release(made.events);
    }
    CHECK(as_expected(&picks[0]) && as_expected(&picks[1]) && as_expected(&picks[2]));
    check_share(closed, steps, 0.7);
}
