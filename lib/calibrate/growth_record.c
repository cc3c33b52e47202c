#include "calibrate/growth_record.h"

#include "base/memory.h"
#include "graph/snapshots.h"
#include "measure/events.h"

void growth_record_add(struct growth_record *record, struct growth_point point,
                       struct arrivals arrivals)
{
    const struct growth_point *last = record->count ? &record->points[record->count - 1] : NULL;
    if (point.nodes == 0 ||
        (last && last->nodes == point.nodes && last->mean_degree == point.mean_degree))
        return;
    RESERVE(record->arrivals, record->count + 1)[record->count] = arrivals;
    APPEND(record->points, record->count, point);
}

void growth_record_free(struct growth_record *record)
{
    release(record->points);
    release(record->arrivals);
}

struct growth_record growth_record_of(const struct graph *graph, unsigned per_doubling)
{
    struct growth_record record = {0};
    struct event_counts counts = {0};
    for (struct snapshots s = snapshots_of(graph, per_doubling); snapshots_next(&s);) {
        count_events(&counts, &s.now.added);
        double nodes = s.now.graph.nodes;
        growth_record_add(
            &record, (struct growth_point){nodes, 2 * (double)counted_edges(counts) / nodes},
            (struct arrivals){(double)counts.of[EVENT_Z], (double)counts.of[EVENT_R]});
    }
    return record;
}
