#include "measure/routes.h"

#include "base/memory.h"

struct routes routes_of(const struct graph *graph)
{
    struct forest forest = {0};
    forest_add(&forest, graph);
    struct routes routes = {.components = forest_components(&forest),
                            .roots = (uint32_t *)forest.parents};
    routes.out = graph->directed ? adjacency_of_arcs(graph, FORWARD) : adjacency_both_ways(graph);
    routes.in = graph->directed ? adjacency_of_arcs(graph, BACKWARD) : routes.out;
    return routes;
}

void routes_free(struct routes *routes)
{
    if (routes_directed(routes))
        adjacency_free(&routes->in);
    adjacency_free(&routes->out);
    release(routes->components.sizes);
    release(routes->roots);
}
