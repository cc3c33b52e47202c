#include "graph/steps.h"

#include "graph/calendar.h"

enum { WEEK = 7 * SECONDS_PER_DAY, FIRST_MONDAY = 4 * SECONDS_PER_DAY };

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
    instant day = clock_time(clock, (instant)SECONDS_PER_DAY * TIME_SCALE);
    struct date date = date_of_day((int64_t)divide_instant(time, day));
    return 12 * date.year + date.month - 1;
}

static instant month_start(struct clock clock, int64_t month)
{
    int64_t year = divide_down(month, 12);
    instant days = days_since_1970((struct date){year, (int)(month - 12 * year) + 1, 1});
    return clock_time(clock, days * SECONDS_PER_DAY * TIME_SCALE);
}

/* Of a step that is not in months. */
static instant length_of(struct time_step step, struct clock clock)
{
    return step.seconds ? clock_time(clock, (instant)step.seconds * TIME_SCALE) : step.units;
}

instant step_start(struct time_step step, struct clock clock, instant time)
{
    if (step.months)
        return month_start(clock, divide_down(month_of(clock, time), step.months) * step.months);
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
