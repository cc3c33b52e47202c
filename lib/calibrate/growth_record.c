#include "calibrate/growth_record.h"

#include "base/memory.h"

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

void growth_record_extend(struct growth_record *record, const struct graph *added)
{
    count_events(&record->counts, added);
    struct event_counts counts = record->counts;
    double nodes = (double)counted_nodes(counts);
    growth_record_add(record,
                      (struct growth_point){nodes, 2 * (double)counted_edges(counts) / nodes},
                      (struct arrivals){(double)counts.of[EVENT_Z], (double)counts.of[EVENT_R]});
}
