#include "graph/steps.h"

#include <time.h>

enum { DAY = 86400, WEEK = 7 * DAY, FIRST_MONDAY = 4 * DAY };

instant clock_time(struct clock clock, instant seconds)
{
    return seconds * clock.per_second;
}

instant clock_seconds(struct clock clock, instant time)
{
    return divide_instant(time, clock.per_second);
}

/* Months are numbered from January of the year 0. */
static int64_t month_of(struct clock clock, instant time)
{
    struct tm date;
    gmtime_r(&(time_t){(time_t)divide_instant(clock_seconds(clock, time), TIME_SCALE)}, &date);
    return 12 * (date.tm_year + (int64_t)1900) + date.tm_mon;
}

static instant month_start(struct clock clock, int64_t month)
{
    struct tm date = {.tm_year = -1900, .tm_mon = (int)month, .tm_mday = 1};
    return clock_time(clock, (instant)timegm(&date) * TIME_SCALE);
}

/* Of a step that is not in months. */
static instant length_of(struct time_step step, struct clock clock)
{
    return step.seconds ? clock_time(clock, (instant)step.seconds * TIME_SCALE) : step.units;
}

instant step_start(struct time_step step, struct clock clock, instant time)
{
    if (step.months)
        return month_start(clock, (int64_t)divide_instant(month_of(clock, time), step.months) *
                                      step.months);
    bool weeks = step.seconds && step.seconds % WEEK == 0;
    instant origin = weeks ? clock_time(clock, (instant)FIRST_MONDAY * TIME_SCALE) : 0;
    return origin + divide_instant(time - origin, length_of(step, clock)) * length_of(step, clock);
}

instant step_add(struct time_step step, struct clock clock, instant time, int64_t count)
{
    if (!step.months)
        return time + count * length_of(step, clock);
    int64_t month = month_of(clock, time), later = month + count * step.months;
    return MIN(month_start(clock, later) + (time - month_start(clock, month)),
               month_start(clock, later + 1));
}

instant steps_between(struct time_step step, struct clock clock, instant first, instant last)
{
    return step.months ? (month_of(clock, last) - month_of(clock, first)) / step.months
                       : (last - first) / length_of(step, clock);
}
