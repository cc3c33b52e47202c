#include "model/generator.h"

#include "base/memory.h"
#include "base/message.h"

#include <math.h>

struct graph generate_graph(struct generator generator)
{
    struct graph graph = {0};
    for (size_t added = 1; added; graph.event_count += added) {
        RESERVE(graph.events, MAX(generator.expected_events, graph.event_count) + GRAIN);
        added = generator.next(generator.model, graph.events + graph.event_count, GRAIN);
    }
    uint32_t *nodes_before = graph_nodes_before(&graph, 0);
    graph.nodes = nodes_before[divide_up(graph.event_count, GRAIN)];
    release(nodes_before);
    generator.dispose(generator.model);
    return graph;
}

void require_memory_for(double edges, double bytes)
{
    if (!(bytes <= memory_limit()))
        fail_usage("these parameters give %.0f edges, which need %.3g GB of memory where this "
                   "machine has %.3g; ask for fewer",
                   edges, bytes / 1e9, memory_limit() / 1e9);
}

void require_room(double edges, double nodes, double joinable)
{
    double pairs = floor(joinable * (joinable - 1) / 2);
    if (edges > MAX(pairs, 0))
        fail_usage("these parameters ask for %.15g edges at %.0f nodes, which can hold %.0f; "
                   "ask for a sparser or smaller graph",
                   edges, nodes, MAX(pairs, 0));
}
