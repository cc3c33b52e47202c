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

/*
 * The nodes in each window. A mention adds its node to those of its windows that lack it: 1 is
 * added at the first and taken off after the last, and running sums then give the counts.
 */
static uint32_t *count_nodes(const struct graph *graph, const struct windows *windows)
{
    uint32_t *changes = allocate(windows->count + 1, sizeof *changes);
    uint32_t *held_until = allocate(graph->nodes, sizeof *held_until);
    struct lifetime range = {0};
    for (size_t i = 0; i < 2 * graph->event_count; i++) {
        uint32_t node = i % 2 ? graph->events[i / 2].v : graph->events[i / 2].u;
        move_range(&range, windows, i / 2);
        uint32_t first = MAX(range.first, held_until[node]);
        if (first < range.end) {
            changes[first]++;
            changes[range.end]--;
            held_until[node] = range.end;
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
        e = graph->directed || e.u > e.v ? e : reverse_of(e);
        move_range(&range, windows, i);
        (*ranges)[count] = (struct keyed){pack_edge(e), (uint64_t)range.first << 32 | range.end};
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
        struct lifetime next = {unpack_edge(range.key), (uint32_t)(range.value >> 32),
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
