/* Each fast kernel against a naive one, on seeded random graphs. */
#include "check.h"

#include "base/sort.h"
#include "graph/pair_set.h"
#include "graph/simplify.h"
#include "measure/clustering.h"
#include "measure/components.h"
#include "measure/degrees.h"
#include "measure/events.h"
#include "measure/paths.h"
#include "model/reduction.h"

#include <stdlib.h>

/* From one bucket and one task to many of each, and from sparse to dense. */
static const struct {
    uint32_t ids;
    size_t events;
} SIZES[] = {{1, 1},     {2, 3},      {9, 30},       {60, 900},
             {700, 600}, {900, 4000}, {800, 300000}, {150000, 600000}};

enum { SMALL_SIZES = 6 };

/* The same for both directions. */
static uint64_t pair_key(struct edge edge)
{
    return (uint64_t)MAX(edge.u, edge.v) << 32 | MIN(edge.u, edge.v);
}

static struct graph simple_graph(size_t size)
{
    struct graph graph = random_graph(size, SIZES[size].ids, SIZES[size].events);
    graph_simplify(&graph);
    return graph;
}

struct lists {
    uint32_t **of, *length;
};

static struct lists lists_of(const struct graph *graph)
{
    struct lists lists = {allocate(graph->nodes, sizeof(uint32_t *)),
                          allocate(graph->nodes, sizeof(uint32_t))};
    for (const struct edge *e = graph->events; e < graph->events + graph->event_count; e++)
        if (is_edge(*e)) {
            APPEND(lists.of[e->u], lists.length[e->u], e->v);
            APPEND(lists.of[e->v], lists.length[e->v], e->u);
        }
    return lists;
}

/* Sets 1 + the distance of each node that is reached, and returns their number. */
static uint32_t naive_search(struct lists lists, uint32_t source, uint32_t *levels, uint32_t *queue)
{
    uint32_t count = 1;
    levels[queue[0] = source] = 1;
    for (uint32_t head = 0; head < count; head++)
        for (uint32_t i = 0; i < lists.length[queue[head]]; i++)
            if (!levels[lists.of[queue[head]][i]])
                levels[queue[count++] = lists.of[queue[head]][i]] = levels[queue[head]] + 1;
    return count;
}

static int by_key_then_value(const void *one, const void *other)
{
    const struct keyed *a = one, *b = other;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->value > b->value) - (a->value < b->value);
}

TEST(sorting_is_stable)
{
    enum { COUNT = 600000 };
    struct random random = random_seeded(1, "sort");
    struct keyed *fast = allocate(COUNT, sizeof *fast), *naive = allocate(COUNT, sizeof *naive);
    for (size_t i = 0; i < COUNT; i++)
        fast[i] = naive[i] =
            (struct keyed){real_to_key((double)random_below(&random, 99999) / 7 - 5000), i};
    threads_set(3);
    CHECK(sort_keyed(&fast, COUNT) && !sort_keyed(&fast, COUNT));
    qsort(naive, COUNT, sizeof *naive, by_key_then_value);
    CHECK(memcmp(fast, naive, COUNT * sizeof *fast) == 0);
    for (size_t i = 1; i < COUNT; i++)
        CHECK(key_to_real(fast[i - 1].key) <= key_to_real(fast[i].key));
}

TEST(simplifying_keeps_first_mentions_in_order)
{
    for (size_t size = 0; size < LENGTH(SIZES); size++) {
        struct graph raw = random_graph(size, SIZES[size].ids, SIZES[size].events),
                     fast = simple_graph(size);
        struct keyed *pairs = allocate(raw.event_count, sizeof *pairs);
        bool *repeat = allocate(raw.event_count, sizeof *repeat);
        for (size_t i = 0; i < raw.event_count; i++)
            pairs[i] = (struct keyed){pair_key(raw.events[i]), i};
        qsort(pairs, raw.event_count, sizeof *pairs, by_key_then_value);
        for (size_t i = 1; i < raw.event_count; i++)
            repeat[pairs[i].value] = pairs[i].key == pairs[i - 1].key;
        size_t kept = 0;
        for (uint32_t i = 0, nodes = 0; i < raw.event_count;
             nodes = nodes_after(raw.events[i++], nodes))
            if (is_edge(raw.events[i]) ? !repeat[i] : raw.events[i].u == nodes)
                CHECK(memcmp(&fast.events[kept++], &raw.events[i], sizeof(struct edge)) == 0);
        CHECK(kept == fast.event_count);
    }
}

TEST(degrees_and_triangles)
{
    for (size_t size = 0; size < LENGTH(SIZES); size++) {
        struct graph graph = simple_graph(size);
        struct clustering fast = clustering_of(&graph, KEEP_EVENTS);
        struct lists lists = lists_of(&graph);
        uint32_t *marked_by = allocate(graph.nodes, sizeof *marked_by);
        for (uint32_t u = 0; u < graph.nodes; u++) {
            uint64_t closed = 0;
            for (uint32_t i = 0; i < lists.length[u]; i++)
                marked_by[lists.of[u][i]] = u + 1;
            for (uint32_t i = 0; i < lists.length[u]; i++)
                for (uint32_t j = 0, v = lists.of[u][i]; j < lists.length[v]; j++)
                    closed += marked_by[lists.of[v][j]] == u + 1;
            CHECK(fast.degrees[u] == lists.length[u]);
            CHECK(fast.triangles_at[u] == closed / 2);
        }
    }
}

TEST(assortativity_is_pearsons_r)
{
    struct graph graph = simple_graph(LENGTH(SIZES) - 1);
    uint32_t *degrees = degrees_of(&graph);
    struct histogram histogram = histogram_of(degrees, graph.nodes);
    double ends = (double)histogram.sum, mean = 0, square = 0, product = 0;
    for (const struct edge *e = graph.events; e < graph.events + graph.event_count; e++)
        if (is_edge(*e)) {
            double j = degrees[e->u], k = degrees[e->v];
            mean += (j + k) / ends;
            square += (j * j + k * k) / ends;
            product += 2 * j * k / ends;
        }
    CHECK_NEAR(assortativity(&graph, degrees, &histogram),
               (product - mean * mean) / (square - mean * mean), 1e-9);
}

TEST(growth_events)
{
    struct graph graph = simple_graph(4);
    struct event_counts fast = {0}, naive = {0};
    bool *known = allocate(graph.nodes, sizeof *known);
    const char *letters = event_letters(&graph);
    count_events(&fast, &graph);
    for (size_t i = 0; i < graph.event_count; i++) {
        struct edge e = graph.events[i];
        enum event_type type = !is_edge(e)                ? EVENT_Z
                               : known[e.u] && known[e.v] ? EVENT_H
                               : known[e.u] || known[e.v] ? EVENT_I
                                                          : EVENT_R;
        known[e.u] = known[e.v] = true;
        naive.of[type]++;
        CHECK(letters[i] == event_letter(type));
    }
    CHECK(memcmp(&fast, &naive, sizeof fast) == 0);
}

TEST(components_are_what_a_search_finds)
{
    for (size_t size = 0; size < LENGTH(SIZES); size++) {
        struct graph graph = simple_graph(size);
        struct forest forest = {0};
        forest_add(&forest, &graph);
        struct components fast = forest_components(&forest);
        struct lists lists = lists_of(&graph);
        uint32_t *levels = allocate(graph.nodes, sizeof *levels),
                 *queue = allocate(graph.nodes, sizeof *queue);
        for (uint32_t node = 0; node < graph.nodes; node++)
            CHECK(fast.sizes[node] ==
                  (levels[node] ? 0 : naive_search(lists, node, levels, queue)));
    }
}

static void check_paths(const struct graph *graph)
{
    struct paths fast = paths_of(graph, graph->nodes, (struct random){0});
    struct lists lists = lists_of(graph);
    uint32_t *levels = allocate(graph->nodes, sizeof *levels),
             *queue = allocate(graph->nodes, sizeof *queue);
    uint64_t *pairs = allocate((size_t)graph->nodes + 1, sizeof *pairs);
    double sum = 0, count = 0;
    for (uint32_t source = 0; source < graph->nodes; source++) {
        memset(levels, 0, graph->nodes * sizeof *levels);
        for (uint32_t i = naive_search(lists, source, levels, queue); --i > 0;) {
            count++;
            pairs[levels[queue[i]] - 1]++;
            sum += levels[queue[i]] - 1;
        }
    }
    for (uint32_t length = 1; length <= fast.distances.longest; length++)
        CHECK(fast.distances.pairs[length] == pairs[length]);
    CHECK(pairs[fast.distances.longest + 1] == 0);
    CHECK_NEAR(fast.mean_length, sum / count, 1e-12);
    CHECK_NEAR(fast.reachable_share, count / graph->nodes / (graph->nodes - 1), 1e-12);
}

TEST(paths_short_and_long)
{
    for (size_t size = 2; size < SMALL_SIZES; size++) {
        struct graph graph = simple_graph(size);
        check_paths(&graph);
    }
    struct graph tailed = random_graph(5, 2000, 4000);
    graph_simplify(&tailed);
    check_paths(&tailed);
    for (int i = 0; i < 2100; i++) {
        APPEND(tailed.events, tailed.event_count,
               (struct edge){i ? tailed.nodes - 1 : 0, tailed.nodes});
        tailed.nodes++;
        if (i == 120 || i == 2099) /* searched together still, and then each alone */
            check_paths(&tailed);
    }
}

TEST(reduction_leaves_the_induced_graph)
{
    for (size_t size = 2; size < LENGTH(SIZES); size++) {
        struct graph whole = simple_graph(size),
                     fast = random_graph(size, SIZES[size].ids, SIZES[size].events);
        uint32_t *ranks = survival_ranks(&fast, ATTACK_RANDOM, random_seeded(size, "ranks"));
        uint32_t survivors = survivors_of(whole.nodes, 0.6);
        reduce(&fast, ranks, 0.6);
        bool *mentioned = allocate(whole.nodes, sizeof *mentioned);
        const struct edge *naive = whole.events, *end = naive + whole.event_count;
        for (const struct edge *e = fast.events; e < fast.events + fast.event_count; e++) {
            CHECK(is_edge(*e) || !mentioned[e->u]);
            mentioned[e->u] = mentioned[e->v] = true;
            while (is_edge(*e) && naive < end &&
                   (!is_edge(*naive) || MAX(ranks[naive->u], ranks[naive->v]) >= survivors))
                naive++;
            CHECK(!is_edge(*e) || (naive < end && pair_key(*naive++) == pair_key(*e)));
        }
        for (; naive < end; naive++)
            CHECK(!is_edge(*naive) || MAX(ranks[naive->u], ranks[naive->v]) >= survivors);
        for (uint32_t node = 0; node < whole.nodes; node++)
            CHECK(mentioned[node] == (ranks[node] < survivors));
    }
}

/* A matrix, a table that overflows, and tables whose buckets stand for some bits of a pair. */
TEST(pair_sets)
{
    enum { USED = 64 };
    static const uint32_t SHAPES[][2] = {
        {USED, USED * USED}, {999, 300}, {70000, 300}, {30000000, 9000}};
    for (size_t shape = 0; shape < LENGTH(SHAPES); shape++) {
        struct pair_set set = pair_set_for(SHAPES[shape][0], SHAPES[shape][1]);
        bool naive[USED][USED] = {{false}};
        struct random random = random_seeded(1, "pairs");
        uint32_t stride = SHAPES[shape][0] / USED;
        for (int step = 0; step < 200000; step++) {
            uint32_t u = (uint32_t)random_below(&random, USED),
                     v = (uint32_t)random_below(&random, USED);
            struct edge e = {u * stride, v * stride};
            if (!is_edge(e))
                continue;
            CHECK(pair_set_has(&set, e) == naive[u][v]);
            if (naive[u][v])
                pair_set_remove(&set, e);
            else
                pair_set_add(&set, e);
            naive[u][v] = naive[v][u] = !naive[u][v];
        }
        CHECK(shape > 1 || (shape ? set.spare_count > 0 : set.bits != NULL));
    }
}
