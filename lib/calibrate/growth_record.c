#include "calibrate/growth_record.h"

#include "base/memory.h"
#include "graph/snapshots.h"
#include "measure/events.h"

void growth_record_add(struct growth_record *record, struct growth_point point,
                       double arrived_alone)
{
    RESERVE(record->arrived_alone, record->count + 1)[record->count] = arrived_alone;
    APPEND(record->points, record->count, point);
}

void growth_record_free(struct growth_record *record)
{
    release(record->points);
    release(record->arrived_alone);
}

struct growth_record growth_record_of(const struct graph *graph, unsigned per_doubling)
{
    struct growth_record record = {0};
    struct event_counts counts = {0};
    for (struct snapshots s = snapshots_of(graph, per_doubling); snapshots_next(&s);) {
        count_events(&counts, &s.now.added);
        double nodes = s.now.graph.nodes;
        growth_record_add(&record,
                          (struct growth_point){nodes, 2 * (double)counted_edges(counts) / nodes},
                          (double)counts.of[EVENT_Z]);
    }
    return record;
}
