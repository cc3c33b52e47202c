/* The growing graph against a matrix, and each rule's draws against its probabilities. */
#include "check.h"

#include "attach/rules.h"
#include "graph/simplify.h"

static struct graph simple_graph(uint64_t seed, uint32_t ids, size_t events)
{
    struct graph graph = random_graph(seed, ids, events);
    graph_simplify(&graph);
    return graph;
}

TEST(a_growing_graph_knows_its_pairs)
{
    struct graph graph = simple_graph(1, 1500, 120000);
    size_t n = graph.nodes;
    bool *joined = allocate(n * n, sizeof *joined);
    struct growing growing = growing_for(graph.nodes, graph.event_count, KEEP_NEIGHBOURS);
    struct random random = random_seeded(1, "pairs");
    for (const struct edge *e = graph.events; e < graph.events + graph.event_count; e++) {
        growing_add(&growing, *e);
        joined[e->u * n + e->v] = joined[e->v * n + e->u] = is_edge(*e);
        struct edge old = graph.events[random_below(&random, (uint64_t)(e - graph.events) + 1)];
        CHECK(!can_join(&growing, old.u, old.v));
        CHECK(are_neighbours(&growing.neighbours, e->u, old.v) == joined[e->u * n + old.v]);
    }
    CHECK(growing.neighbours.long_pair_count > 10000);
    for (uint32_t u = 0; u < n; u++)
        for (uint32_t v = 0; v < n; v++)
            CHECK(are_neighbours(&growing.neighbours, u, v) == joined[u * n + v]);
    growing_free(&growing);
    release(joined);
    release(graph.events);
}

static void check_draws(const struct growing *graph, enum rule rule, uint32_t source)
{
    enum { DRAWS = 30000 };
    double *drawn = allocate(graph->nodes, sizeof *drawn), total = 0;
    double *expected = allocate(graph->nodes, sizeof *expected);
    for (uint32_t node = 0; node < graph->nodes; node++)
        total += expected[node] = DRAWS * rule_probability(graph, rule, source, node);
    CHECK_NEAR(total, DRAWS, 1e-6);
    struct random random = random_seeded(rule, "draws");
    for (size_t i = 0; i < DRAWS; i++) {
        uint32_t node = rule_draw(graph, rule, source, random_bits(&random));
        CHECK(expected[node] > 0);
        drawn[node]++;
    }
    CHECK(fits_expectation(drawn, expected, graph->nodes));
    release(drawn);
    release(expected);
}

TEST(rules_draw_by_their_probabilities)
{
    struct graph graph = simple_graph(2, 600, 9000);
    struct growing growing = growing_for(graph.nodes, graph.event_count, KEEP_ALL);
    growing_add_all(&growing, graph.events, graph.event_count);
    for (enum rule rule = 0; rule < RULES; rule++)
        check_draws(&growing, rule, growing.ends[0]);
    check_draws(&growing, RULE_CLOSURE, growing.ends[2 * growing.edges - 1]);
    growing_free(&growing);
    release(graph.events);
}

TEST(rules_on_a_triangle_with_a_tail)
{
    const struct edge events[] = {{0, 1}, {2, 1}, {3, 3}, {0, 2}, {4, 2}};
    struct growing graph = growing_for(5, 4, KEEP_ALL);
    for (enum rule rule = 0; rule < RULES; rule++)
        CHECK(rule_draw(&graph, rule, NO_NODE, 1) == NO_NODE);
    growing_add_all(&graph, events, LENGTH(events));
    CHECK(rule_probability(&graph, RULE_UNIFORM, NO_NODE, 3) == 1.0 / 5);
    CHECK(rule_probability(&graph, RULE_DEGREE, NO_NODE, 2) == 3.0 / 8);
    CHECK(rule_probability(&graph, RULE_HOMOPHILY, NO_NODE, 2) == 1.0 / 2);
    CHECK(rule_probability(&graph, RULE_HOMOPHILY, NO_NODE, 1) == 0);
    CHECK(rule_probability(&graph, RULE_RECENT, NO_NODE, 4) == 1.0 / 2);
    CHECK(rule_probability(&graph, RULE_CLOSURE, 0, 4) == 1.0 / 6);
    CHECK(rule_draw(&graph, RULE_CLOSURE, 3, 1) == NO_NODE);
    growing_free(&graph);
}
