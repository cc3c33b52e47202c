/* Draws by weight against weights that are worked out afresh for every node. */
#include "check.h"

#include "attach/weights.h"

enum { NODES = 300 };

struct naive {
    double power, offset, degree[NODES], fitness[NODES];
    bool withheld[NODES];
};

static void naive_chances(const struct naive *naive, double *chances)
{
    double total = 0;
    for (uint32_t node = 0; node < NODES; node++)
        total += chances[node] =
            naive->degree[node] == 0 || naive->withheld[node]
                ? 0
                : pow(naive->degree[node] + naive->offset, naive->power) * naive->fitness[node];
    for (uint32_t node = 0; node < NODES; node++)
        chances[node] /= total;
}

/* Node 0 is never withheld, so that there is always one to draw. */
static void change_a_node(struct weights *weights, struct naive *naive, struct random *random)
{
    uint32_t node = (uint32_t)(NODES * pow(random_unit(random), 3));
    if ((naive->withheld[node] = node && random_below(random, 4) == 0)) {
        weights_withhold(weights, node);
    } else {
        uint32_t edges = 1 + (uint32_t)random_below(random, 3);
        weights_raise(weights, node, edges);
        naive->degree[node] += edges;
    }
}

static void check_weights(double power, double offset, bool with_fitness)
{
    struct random random = random_seeded(1, "test");
    struct weights *weights = weights_new(power, offset, NODES, random_part(random, 0));
    struct naive naive = {power, offset, .degree = {1}};
    double observed[NODES] = {0}, expected[NODES] = {0}, chances[NODES];
    for (uint32_t node = 0; node < NODES; node++) {
        naive.fitness[node] = with_fitness ? (float)random_unit(&random) : 1;
        if (with_fitness)
            weights_set_fitness(weights, node, naive.fitness[node]);
    }
    weights_raise(weights, 0, 1);
    for (size_t step = 0; step < 2000; step++) {
        change_a_node(weights, &naive, &random);
        naive_chances(&naive, chances);
        size_t draws = step % 7 * 20;
        for (uint32_t node = 0; node < NODES; node++) {
            CHECK_NEAR(weights_probability(weights, node), chances[node], 1e-9 * chances[node]);
            expected[node] += (double)draws * chances[node];
        }
        while (draws--) {
            uint32_t node = weights_draw(weights);
            CHECK(chances[node] > 0);
            observed[node]++;
        }
    }
    CHECK(fits_expectation(observed, expected, NODES));
    weights_free(weights);
}

TEST(weights_draw_by_their_probability)
{
    check_weights(0, 0, false);
    check_weights(0.5, 0, false);
    check_weights(1, -0.9, true);
    check_weights(2.5, 3, false);
    check_weights(-2, 0, true);
}

TEST(weights_survive_the_loss_of_a_vast_hub)
{
    struct weights *weights = weights_new(LARGEST_POWER, 0, 3, random_seeded(1, "test"));
    weights_raise(weights, 0, 100000);
    weights_raise(weights, 0, 1);
    weights_raise(weights, 1, 1);
    weights_raise(weights, 2, 1);
    CHECK(weights_draw(weights) == 0);
    weights_withhold(weights, 0);
    CHECK_NEAR(weights_probability(weights, 1), 0.5, 1e-12);
    CHECK(weights_draw(weights) != 0);
    weights_free(weights);
}
