#include "attach/rules.h"

const char *rule_name(enum rule rule)
{
    static const char *const NAMES[] = {"uniform", "degree", "homophily", "closure", "recent"};
    return NAMES[MIN(rule, RULE_RECENT)];
}

WIDE_VECTORS static uint32_t copies_in(struct urn urn, uint32_t node)
{
    uint32_t copies = 0;
    for (size_t i = 0; i < urn.size; i++)
        copies += urn.nodes[i] == node;
    return copies;
}

/* Each common neighbour leads on to `node` with a chance of one in its degree. */
static double ways_through(const struct growing *graph, uint32_t source, uint32_t node)
{
    bool shorter = growing_degree(graph, source) <= growing_degree(graph, node);
    struct urn through = neighbour_urn(graph, shorter ? source : node);
    double ways = 0;
    for (size_t i = 0; i < through.size; i++)
        if (are_neighbours(&graph->neighbours, shorter ? node : source, through.nodes[i]))
            ways += 1.0 / growing_degree(graph, through.nodes[i]);
    return ways;
}

double rule_probability(const struct growing *graph, enum rule rule, uint32_t source, uint32_t node)
{
    struct urn urn = rule_urn(graph, rule, source);
    if (!urn.size)
        return 0;
    double copies = rule < RULE_CLOSURE    ? counted_copies(graph, rule, node)
                    : rule == RULE_CLOSURE ? ways_through(graph, source, node)
                                           : copies_in(urn, node);
    return copies / (double)urn.size;
}
