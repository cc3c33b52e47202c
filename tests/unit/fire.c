/* Each fire of the generator beside a naive one, lit at the same node of the same graph. */
#include "check.h"

#include "model/fire.h"

enum { MOST_NODES = 200, FEATURES = 3 };

struct forest {
    bool cites[MOST_NODES][MOST_NODES];
    uint32_t nodes;
};

static size_t naive_fire(const struct forest *forest, const double chances[2], uint32_t *burnt,
                         struct random *random)
{
    bool is_burnt[MOST_NODES] = {false};
    size_t count = 1;
    is_burnt[burnt[0]] = true;
    for (size_t turn = 0; turn < count; turn++)
        for (size_t backward = 0; backward < 2; backward++) {
            double wanted = floor(log(random_unit(random)) / log(chances[backward]));
            uint32_t unburnt[MOST_NODES] = {0}, left = 0;
            for (uint32_t node = 0; node < forest->nodes && wanted > 0; node++)
                if (!is_burnt[node] && (backward ? forest->cites[node][burnt[turn]]
                                                 : forest->cites[burnt[turn]][node]))
                    unburnt[left++] = node;
            for (size_t lit = (size_t)MIN(wanted, left); lit > 0; lit--) {
                uint64_t place = random_below(random, left);
                is_burnt[burnt[count++] = unburnt[place]] = true;
                unburnt[place] = unburnt[--left];
            }
        }
    return count;
}

/* The size of a fire, and the ages of the nodes that burnt in the middle and at the end. */
static void add_features(double *features, double sign, const uint32_t *burnt, size_t count)
{
    features[0] += sign * (double)count;
    uint32_t middle = burnt[count / 2];
    features[1] += sign * middle;
    features[2] += sign * burnt[count - 1];
}

static void check_fires(uint32_t nodes, double forward, double backward, uint64_t runs)
{
    struct random random = random_seeded(1, "naive");
    double sums[FEATURES] = {0}, squares[FEATURES] = {0};
    for (uint64_t seed = 0; seed < runs; seed++) {
        struct graph graph =
            generate_graph(fire_generator(nodes, forward, backward, random_seeded(seed, "test")));
        struct forest forest = {.cites[0][1] = true, .nodes = 2};
        const struct edge *event = graph.events + 1, *end = graph.events + graph.event_count;
        for (; forest.nodes < nodes; forest.nodes++) {
            uint32_t burnt[MOST_NODES], naive[MOST_NODES] = {event->v};
            size_t count = 0;
            for (; event < end && event->u == forest.nodes; event++) {
                CHECK(event->v < event->u && !forest.cites[event->u][event->v]);
                forest.cites[event->u][burnt[count++] = event->v] = true;
            }
            CHECK(count > 0);
            double gaps[FEATURES] = {0};
            add_features(gaps, 1, burnt, count);
            count = naive_fire(&forest, (double[]){forward, backward}, naive, &random);
            add_features(gaps, -1, naive, count);
            for (size_t i = 0; i < FEATURES; i++) {
                sums[i] += gaps[i];
                squares[i] += gaps[i] * gaps[i];
            }
        }
        release(graph.events);
    }
    for (size_t i = 0; i < FEATURES; i++)
        CHECK_NEAR(sums[i], 0, 4 * sqrt(squares[i]));
}

TEST(fires_in_sparse_forests)
{
    check_fires(60, 0.37, 0.32, 500);
    check_fires(60, 0.6, 0, 300);
    check_fires(60, 0, 0.6, 300);
}

TEST(fires_in_forests_dense_enough_for_rows)
{
    check_fires(MOST_NODES, 0.5, 0.5, 15);
    check_fires(MOST_NODES, 0.2, 0.85, 10);
}
