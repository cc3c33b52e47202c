/* An event is in a range of windows, and the ranges of a pair's events merge where they touch. */
#include "graph/lifetimes.h"

#include "base/memory.h"
#include "base/sort.h"

/* From an earlier event's range of windows to this one's. */
static void move_range(struct lifetime *range, const struct windows *windows, size_t event)
{
    while (range->first < windows->count && windows->ends[range->first] <= event)
        range->first++;
    while (range->end < windows->count && windows->starts[range->end] <= event)
        range->end++;
}

/* Each mention adds its node to those of its windows that do not have it yet. */
static uint32_t *count_nodes(const struct graph *graph, const struct windows *windows)
{
    uint32_t *changes = allocate(windows->count + 1, sizeof *changes);
    uint32_t *held_until = allocate(graph->nodes, sizeof *held_until);
    struct lifetime range = {0};
    for (size_t i = 0; i < 2 * graph->event_count; i++) {
        uint32_t node = i % 2 ? graph->events[i / 2].v : graph->events[i / 2].u;
        move_range(&range, windows, i / 2);
        if (MAX(range.first, held_until[node]) < range.end) {
            changes[MAX(range.first, held_until[node])]++;
            changes[held_until[node] = range.end]--;
        }
    }
    for (size_t window = 1; window < windows->count; window++)
        changes[window] += changes[window - 1];
    release(held_until);
    return changes;
}

/* The edges' ranges, by pair and then by time. Returns their number. */
static size_t sort_ranges(struct keyed **ranges, const struct graph *graph,
                          const struct windows *windows)
{
    struct lifetime range = {0};
    size_t count = 0;
    for (size_t i = 0; i < graph->event_count; i++) {
        struct edge e = graph->events[i];
        e = graph->directed || e.u > e.v ? e : (struct edge){e.v, e.u};
        move_range(&range, windows, i);
        (*ranges)[count] =
            (struct keyed){(uint64_t)e.u << 32 | e.v, (uint64_t)range.first << 32 | range.end};
        count += is_edge(e) && range.first < range.end;
    }
    sort_keyed(ranges, count);
    return count;
}

struct lifetimes lifetimes_of(const struct graph *graph, const struct windows *windows)
{
    struct keyed *ranges = allocate(graph->event_count, sizeof *ranges);
    size_t count = sort_ranges(&ranges, graph, windows);
    struct lifetimes found = {allocate(count, sizeof *found.all), 0, count_nodes(graph, windows)};
    for (size_t i = 0; i < count; i++) {
        struct keyed range = ranges[i];
        struct lifetime next = {{(uint32_t)(range.key >> 32), (uint32_t)range.key},
                                (uint32_t)(range.value >> 32),
                                (uint32_t)range.value};
        if (i && range.key == ranges[i - 1].key && next.first <= found.all[found.count - 1].end)
            found.all[found.count - 1].end = next.end;
        else
            found.all[found.count++] = next;
    }
    release(ranges);
    return found;
}

void lifetimes_free(struct lifetimes *lifetimes)
{
    release(lifetimes->all);
    release(lifetimes->nodes_in);
}
