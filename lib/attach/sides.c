#include "attach/sides.h"

#include "base/bits.h"
#include "base/memory.h"

bool has_two_sides(const struct graph *graph)
{
    size_t words = divide_up(graph->nodes, 64), edges = 0, first_nodes = 0, second_nodes = 0;
    uint64_t *firsts = allocate(2 * words, sizeof *firsts), *seconds = firsts + words;
    bool apart = true;
    for (size_t i = 0; i < graph->event_count && apart; i++) {
        struct edge event = graph->events[i];
        if (!is_edge(event))
            continue;
        apart = !has_bit(seconds, event.u) && !has_bit(firsts, event.v);
        edges++;
        first_nodes += !has_bit(firsts, event.u);
        second_nodes += !has_bit(seconds, event.v);
        set_bit(firsts, event.u);
        set_bit(seconds, event.v);
    }
    release(firsts);
    size_t smaller_side = MIN(first_nodes, second_nodes);
    return apart && smaller_side > 1 && smaller_side < edges;
}
