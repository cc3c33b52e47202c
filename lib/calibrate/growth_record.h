/* The mean degree of a network as it grew. */
#pragma once

#include "fit/growth_law.h"
#include "measure/events.h"

/* The Z and R events so far; the other nodes came by I events. R is nan if it is not known. */
struct arrivals {
    double alone, pairs;
};

/* Starts zeroed. */
struct growth_record {
    struct growth_point *points;
    struct arrivals *arrivals; /* at each point */
    size_t count;
    struct event_counts counts; /* of the events that it was extended by */
};

/* Leaves out a point with no node, and one that repeats the last, as an idle month does. */
void growth_record_add(struct growth_record *record, struct growth_point point,
                       struct arrivals arrivals);
void growth_record_free(struct growth_record *record);

/* Adds the point after these further events of a simple graph. */
void growth_record_extend(struct growth_record *record, const struct graph *added);
