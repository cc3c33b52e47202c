#include "measure/clustering.h"

#include "base/memory.h"
#include "measure/degrees.h"
#include "measure/triangles.h"

struct clustering clustering_of(const struct graph *graph)
{
    struct clustering c = {.degrees = degrees_of(graph)};
    c.triangles_at = triangles_per_node(graph, c.degrees);
    c.histogram = histogram_of(c.degrees, graph->nodes);
    NEW(c.triangles_for, (size_t)c.histogram.largest + 1);
    for (uint32_t node = 0; node < graph->nodes; node++)
        c.triangles_for[c.degrees[node]] += c.triangles_at[node];

    uint64_t corners = 0;
    double wedges = 0, sum = 0, nodes_with_wedges = 0;
    for (uint32_t degree = 2; degree <= c.histogram.largest; degree++) {
        corners += c.triangles_for[degree];
        wedges += neighbour_pairs(degree) * c.histogram.counts[degree];
        sum += local_clustering(c.triangles_for[degree], degree);
        nodes_with_wedges += c.histogram.counts[degree];
    }
    c.triangles = corners / 3;
    c.transitivity = (double)corners / wedges;
    c.c_deg2 = sum / nodes_with_wedges;
    c.c_all = sum / graph->nodes;
    return c;
}

void clustering_free(struct clustering *clustering)
{
    release(clustering->degrees);
    release(clustering->triangles_at);
    release(clustering->triangles_for);
    release(clustering->histogram.counts);
}
