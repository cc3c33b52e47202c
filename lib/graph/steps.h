/* Steps of time: by the calendar in UTC, or in the unit of a file's own numbers. */
#pragma once

#include "graph/times.h"

/* At most one part is set; with none it is no step. */
struct time_step {
    int64_t months, seconds; /* these need a clock that has a calendar */
    instant units;
};

static inline bool is_step(struct time_step step)
{
    return step.months || step.seconds || step.units;
}

static inline bool needs_calendar(struct time_step step)
{
    return step.months || step.seconds;
}

/* Longer steps could overflow an instant. */
enum { MAX_STEP_YEARS = 1000 };

/*
 * The start of the step that holds `time`. Months are counted from the year 0, whole weeks from a
 * Monday, other seconds from 1970, and units from 0.
 */
instant step_start(struct time_step step, struct clock clock, instant time);

/* So many steps later, or earlier. A day that the month lacks becomes the start of the next. */
instant step_add(struct time_step step, struct clock clock, instant time, int64_t count);

/* The steps from one start to another. */
instant steps_between(struct time_step step, struct clock clock, instant first, instant last);

/* Seconds since 1970 and the clock's own unit, each from the other. */
instant clock_time(struct clock clock, instant seconds);
instant clock_seconds(struct clock clock, instant time);
