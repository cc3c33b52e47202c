/* Sorting, ranking, counting and numbering on many cores, against plain loops. */
#include "check.h"

#include "base/sort.h"
#include "graph/repeats.h"
#include "graph/snapshots.h"
#include "measure/histogram.h"

#include <stdlib.h>

enum { COUNT = 600000 };

TEST(sorting_is_stable)
{
    struct random random = random_seeded(1, "sort");
    struct keyed *fast = allocate(COUNT, sizeof *fast), *naive = allocate(COUNT, sizeof *naive);
    double *reals = allocate(COUNT, sizeof *reals);
    for (size_t i = 0; i < COUNT; i++) {
        reals[i] = (double)random_below(&random, 99999) / 7 - 5000;
        fast[i] = naive[i] = (struct keyed){real_to_key(reals[i]), i};
    }
    threads_set(3);
    CHECK(sort_keyed(&fast, COUNT) && !sort_keyed(&fast, COUNT));
    qsort(naive, COUNT, sizeof *naive, by_key_then_value);
    CHECK(memcmp(fast, naive, COUNT * sizeof *fast) == 0);
    for (size_t i = 1; i < COUNT; i++)
        CHECK(reals[fast[i - 1].value] <= reals[fast[i].value]);
}

static uint32_t *heavy_tailed_values(void)
{
    struct random random = random_seeded(1, "values");
    uint32_t *values = allocate(COUNT, sizeof *values);
    for (size_t i = 0; i < COUNT; i++)
        values[i] = (uint32_t)(pow(random_unit(&random) + 1e-3, -2) / 2);
    threads_set(3);
    return values;
}

TEST(ranks_fall_with_the_keys_and_keep_ties_in_order)
{
    const uint32_t *keys = heavy_tailed_values(), *ranks = rank_descending(keys, COUNT);
    struct keyed *naive = allocate(COUNT, sizeof *naive);
    for (size_t i = 0; i < COUNT; i++)
        naive[i] = (struct keyed){~keys[i], i};
    qsort(naive, COUNT, sizeof *naive, by_key_then_value);
    for (size_t rank = 0; rank < COUNT; rank++)
        CHECK(ranks[naive[rank].value] == rank);
}

TEST(histograms)
{
    const uint32_t *values = heavy_tailed_values();
    struct histogram fast = histogram_of(values, COUNT);
    CHECK(fast.counts[fast.largest] > 0);
    for (size_t i = 0; i < COUNT; i++) {
        CHECK(values[i] <= fast.largest && fast.counts[values[i]]-- > 0);
        fast.sum -= values[i];
    }
    for (size_t value = 0; value <= fast.largest; value++)
        CHECK(fast.counts[value] == 0 && fast.sum == 0);
}

TEST(long_permutations_mix_everywhere)
{
    enum { PARTS = 20 };
    threads_set(3);
    const uint32_t *order = random_permutation(random_seeded(1, "test"), COUNT);
    bool *taken = allocate(COUNT, sizeof *taken);
    double observed[PARTS * PARTS] = {0}, expected[PARTS * PARTS] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        CHECK(!taken[order[i]]);
        taken[order[i]] = true;
        observed[i * PARTS / COUNT * PARTS + order[i] * PARTS / COUNT]++;
        expected[i % LENGTH(expected)]++;
    }
    CHECK(fits_expectation(observed, expected, LENGTH(expected)));
}

TEST(nodes_are_numbered_by_first_mention)
{
    struct random random = random_seeded(1, "test");
    struct graph graph = {allocate(COUNT, sizeof(struct edge)), COUNT, COUNT};
    uint32_t *ends = (uint32_t *)graph.events, *before = allocate(COUNT, sizeof(struct edge)),
             nodes = 0;
    for (size_t i = 0; i < 2 * (size_t)COUNT; i++)
        before[i] = ends[i] = (uint32_t)random_below(&random, COUNT);
    threads_set(3);
    const uint32_t *former = graph_renumber(&graph);
    bool *mentioned = allocate(COUNT, sizeof *mentioned);
    for (size_t i = 0; i < 2 * (size_t)COUNT; mentioned[before[i++]] = true)
        CHECK(former[ends[i]] == before[i] && (mentioned[before[i]] || ends[i] == nodes++));
    CHECK(graph.nodes == nodes);
}

TEST(snapshots_end_at_the_first_event_of_their_size)
{
    struct graph graph = random_graph(2, COUNT, COUNT), naive = {0};
    struct snapshots fast = snapshots_of(&graph, 5);
    for (size_t i = 0; i + 1 < fast.count; i++) {
        CHECK(fast.sizes[i] == (uint64_t)round(32 * pow(2, (double)i / 5)));
        while (naive.nodes < fast.sizes[i])
            naive.nodes = nodes_after(graph.events[naive.event_count++], naive.nodes);
        CHECK(fast.ends[i] == naive.event_count);
        CHECK(graph_grown_to(&graph, fast.sizes[i]).nodes == naive.nodes);
    }
    CHECK((double)fast.sizes[fast.count - 2] * pow(2, 0.2) > graph.nodes);
    CHECK(fast.ends[fast.count - 1] == COUNT && fast.sizes[fast.count - 1] == graph.nodes);
}

static void check_all_mentions(struct edge *edges, size_t count)
{
    struct keyed *pairs = allocate(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++)
        pairs[i] = (struct keyed){pair_key(edges[i]), i};
    struct repeats fast = find_repeats(&(struct graph){edges, count}, ALL_MENTIONS);
    qsort(pairs, count, sizeof *pairs, by_key_then_value);
    for (size_t i = 0; i < count; i++) {
        bool later = i > 0 && pairs[i].key == pairs[i - 1].key;
        struct edge edge = edges[pairs[i].value];
        CHECK(pair_key(edge) == pairs[i].key);
        CHECK(fast.marked[pairs[i].value] ==
              (later || (i + 1 < count && pairs[i].key == pairs[i + 1].key)));
        fast.pairs -= later && is_edge(edge);
        fast.announcements -= !is_edge(edge);
    }
    CHECK(fast.pairs == 0 && fast.announcements == 0);
}

TEST(every_mention_of_a_repeated_pair_is_marked)
{
    struct graph graph = random_graph(2, 3000, COUNT);
    check_all_mentions(graph.events, COUNT);
    /* Pairs that all hash to the first bucket outgrow its table. */
    struct random random = random_seeded(1, "test");
    for (size_t i = 0; i < COUNT / 3; i += mix_bits(~pair_key(graph.events[i])) >> 60 == 0)
        graph.events[i] = (struct edge){(uint32_t)random_below(&random, 4000),
                                        (uint32_t)random_below(&random, 4000)};
    check_all_mentions(graph.events, COUNT / 3);
}
