#include "attach/replay.h"

#include "attach/newcomers.h"
#include "attach/ties.h"
#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

/*
 * After so many edges that do not touch its newcomer, a step ends with its time. Otherwise a hub
 * that opens every year of a sorted file would make one step of all years.
 */
enum { MOST_OTHER_EDGES = 100 };

/* An announcement belongs to no step, and so ends none. Of two newcomers, the first counts. */
static uint64_t *step_starts_of(const struct graph *graph)
{
    uint64_t *starts = allocate(graph->event_count / 64 + 1, sizeof *starts);
    struct newcomers seen = {0};
    uint32_t newcomer = NO_NODE;
    size_t others = 0;
    for (size_t i = 0, last = SIZE_MAX, count = graph->event_count; i < count; i++) {
        struct edge edge = graph->events[i];
        uint32_t brought = next_newcomer(&seen, graph, edge);
        if (!is_edge(edge))
            continue;
        if (edge.u != newcomer && edge.v != newcomer) {
            if (last == SIZE_MAX || !same_time(&graph->times, last, i)) {
                set_bit(starts, i);
                newcomer = brought;
                others = 0;
            } else if (++others > MOST_OTHER_EDGES) {
                newcomer = NO_NODE;
            }
        }
        last = i;
    }
    set_bit(starts, graph->event_count);
    newcomers_free(&seen);
    return starts;
}

struct replay replay_of(const struct graph *graph, enum side side)
{
    struct replay replay = {*graph, side, step_starts_of(graph)};
    NEW(replay.degrees, graph->nodes);
    NEW(replay.counts, graph->nodes); /* few of its pages are ever touched */
    NEW(replay.powers, CACHED_DEGREES);
    return replay;
}

void replay_free(struct replay *replay)
{
    release(replay->step_starts);
    release(replay->degrees);
    release(replay->counts);
    release(replay->present);
    release(replay->powers);
    *replay = (struct replay){0};
}

/* While degrees are rising, this bit of a count says that its degree is among the present. */
static const uint64_t LISTED = (uint64_t)1 << 63;

static void raise_counted(struct replay *replay, uint32_t node)
{
    uint32_t degree = ++replay->degrees[node];
    replay->counts[degree - 1] -= degree > 1;
    if (!replay->counts[degree]) {
        replay->counts[degree] = LISTED;
        APPEND(replay->present, replay->present_count, degree);
    }
    replay->counts[degree]++;
}

void replay_range(struct replay *replay, size_t first, size_t end)
{
    enum { AHEAD = 24 };
    size_t step = replay->step, kept = 0;
    for (size_t next; step < first && (next = step_after(replay, step)) <= first;)
        step = next;
    for (size_t i = 0; i < replay->present_count; i++)
        replay->counts[replay->present[i]] |= LISTED;
    for (size_t i = replay->step; i < step; i++) {
        struct edge event = replay->graph.events[i];
        struct edge coming = replay->graph.events[MIN(i + AHEAD, step - 1)];
        prefetch(&replay->degrees[coming.u]);
        prefetch(&replay->degrees[coming.v]);
        if (counts_first(replay, event))
            raise_counted(replay, event.u);
        if (counts_second(replay, event))
            raise_counted(replay, event.v);
    }
    for (size_t i = 0; i < replay->present_count; i++)
        if (replay->counts[replay->present[i]] &= ~LISTED)
            replay->present[kept++] = replay->present[i];
    replay->present_count = kept;
    replay->step = step;
    replay->first = first;
    replay->end = end;
}

void replay_rewind(struct replay *replay, size_t end)
{
    /* From the very start, clearing all degrees is quicker than a cache miss for each event. */
    if (!replay->step && end > replay->graph.nodes / 16) {
        memset(replay->degrees, 0, replay->graph.nodes * sizeof *replay->degrees);
        return;
    }
    for (size_t i = replay->step; i < end; i++) {
        struct edge event = replay->graph.events[i];
        replay->degrees[event.u] -= counts_first(replay, event);
        replay->degrees[event.v] -= counts_second(replay, event);
    }
}
