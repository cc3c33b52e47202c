#include "measure/paths.h"

#include "base/memory.h"
#include "measure/components.h"

#include <math.h>

/* A ratio estimator's standard error, for sources drawn without replacement from `population`. */
static double standard_error(const struct origin *sources, const struct paths *paths,
                             double population)
{
    double count = paths->sources, squares = 0, reached = 0;
    if (count == population)
        return count > 0 ? 0 : NAN;
    for (const struct origin *s = sources; s < sources + paths->sources; s++) {
        double residual = (double)s->distance_sum - paths->mean_length * s->reachable;
        squares += residual * residual;
        reached += s->reachable;
    }
    return count > 1 ? sqrt((1 - count / population) * squares * count / (count - 1)) / reached
                     : NAN;
}

struct paths paths_of(const struct graph *graph, uint64_t sources, struct random random)
{
    struct forest forest = {0};
    forest_add(&forest, graph);
    struct components components = forest_components(&forest);
    uint32_t population = graph->nodes - components.isolated;
    struct paths paths = {.sources = (uint32_t)MIN(sources, population)};

    struct origin *chosen = allocate(paths.sources, sizeof *chosen);
    double connected_pairs = 0;
    for (uint32_t node = 0, left = population, taken = 0; node < graph->nodes; node++) {
        uint32_t reachable = components.sizes[forest.parents[node]] - 1;
        connected_pairs += reachable;
        if (reachable && random_below(&random, left--) < paths.sources - taken)
            chosen[taken++] = (struct origin){.node = node, .reachable = reachable};
    }
    paths.reachable_share = connected_pairs / graph->nodes / (graph->nodes - 1);
    release(components.sizes);

    struct adjacency adjacency = adjacency_both_ways(graph);
    search_from(&adjacency, (const uint32_t *)forest.parents, chosen, paths.sources,
                &paths.distances);
    release(forest.parents);
    adjacency_free(&adjacency);

    double distance_sum = 0, reached = 0;
    for (uint32_t i = 0; i < paths.sources; i++) {
        distance_sum += (double)chosen[i].distance_sum;
        reached += chosen[i].reachable;
    }
    paths.mean_length = distance_sum / reached;
    paths.se = standard_error(chosen, &paths, population);
    release(chosen);
    return paths;
}
