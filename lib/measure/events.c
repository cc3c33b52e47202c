#include "measure/events.h"

#include "base/memory.h"

/* Only Z and R need counting: I follows from the nodes, and H from the events. */
void count_events(struct event_counts *counts, const struct graph *added)
{
    uint32_t before = (uint32_t)counted_nodes(*counts), nodes = before;
    uint64_t isolated = 0, pairs = 0;
    for (size_t i = 0; i < added->event_count; i++) {
        struct edge event = added->events[i];
        isolated += !is_edge(event);
        pairs += MAX(event.u, event.v) > nodes;
        nodes = nodes_after(event, nodes);
    }
    uint64_t influenced = nodes - before - isolated - 2 * pairs;
    counts->of[EVENT_Z] += isolated;
    counts->of[EVENT_R] += pairs;
    counts->of[EVENT_I] += influenced;
    counts->of[EVENT_H] += added->event_count - isolated - pairs - influenced;
}

void growth_add(struct growth *growth, const struct graph *added)
{
    count_events(&growth->counts, added);
    if (!growth->counts.of[EVENT_Z])
        return;
    bool *alone = RESERVE(growth->alone, added->nodes);
    for (const struct edge *e = added->events; e < added->events + added->event_count; e++)
        alone[e->u] = alone[e->v] = !is_edge(*e);
    growth->isolated = 0;
    for (uint32_t node = 0; node < added->nodes; node++)
        growth->isolated += alone[node];
}

char *event_letters(const struct graph *graph)
{
    char *letters = allocate(graph->event_count, 1);
    uint32_t nodes = 0;
    for (size_t i = 0; i < graph->event_count; i++) {
        letters[i] = event_letter(event_type_of(graph->events[i], nodes));
        nodes = nodes_after(graph->events[i], nodes);
    }
    return letters;
}
