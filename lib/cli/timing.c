#include "cli/timing.h"

#include "base/message.h"
#include "text/dates.h"
#include "text/token.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { HOUR = 3600, DAY = 24 * HOUR };

static const struct {
    const char *names;
    struct time_step step;
} UNITS[] = {
    {"second seconds", {.seconds = 1}},   {"minute minutes", {.seconds = 60}},
    {"hour hours", {.seconds = HOUR}},    {"day days", {.seconds = DAY}},
    {"week weeks", {.seconds = 7 * DAY}}, {"month months", {.months = 1}},
    {"quarter quarters", {.months = 3}},  {"year years", {.months = 12}},
};

static bool parse_number(const char *text, instant *number)
{
    double real = 0;
    bool sound = parse_real(span_of(text), &real) && fabs(real) < 0x1p63;
    *number = sound ? (instant)(real * (long double)TIME_SCALE) : 0;
    return sound;
}

struct time_step parse_step(const char *option, const char *text)
{
    struct time_step step = {0};
    if (parse_number(text, &step.units) && step.units > 0)
        return step;
    size_t digits = strspn(text, "0123456789");
    int64_t count = digits > 11 ? INT64_MAX >> 20 : digits ? strtoll(text, NULL, 10) : 1;
    struct span name = span_of(text + digits + (digits && text[digits] == ' '));
    for (size_t i = 0; count && i < LENGTH(UNITS); i++) {
        if (!span_among(name, UNITS[i].names))
            continue;
        step = (struct time_step){count * UNITS[i].step.months, count * UNITS[i].step.seconds};
        if (step.months > 12 * MAX_STEP_YEARS || step.seconds > (int64_t)366 * DAY * MAX_STEP_YEARS)
            fail_usage("%s wants at most %d years, not '%s'", option, MAX_STEP_YEARS, text);
        return step;
    }
    fail_usage("%s wants hour, day, week, month, quarter or year, a multiple such as 6month, or a "
               "positive number in the file's own unit; not '%s'",
               option, text);
}

static bool is_digits(const char *text, size_t count)
{
    return strlen(text) == count && strspn(text, "0123456789") == count;
}

/* A year or month stands for its first day. */
static bool parse_calendar_time(const char *text, instant *seconds)
{
    struct text date = {0};
    size_t length = strlen(text);
    text_printf(&date, "%s%s", text, length == 4 ? "-01-01" : length == 7 ? "-01" : "");
    bool sound = parse_iso_date(text_span(&date), seconds);
    text_free(&date);
    return sound;
}

void check_bound(const char *option, const char *text)
{
    instant time;
    if (!parse_calendar_time(text, &time) && !parse_number(text, &time))
        fail_usage("%s wants a time such as 2012, 2012-03, 2012-03-01 or 2012-03-01T10:30:00, or a "
                   "number in the file's own unit; not '%s'",
                   option, text);
}

instant parse_bound(const char *option, const char *text, struct clock clock, const char *file)
{
    /* Far outside any clock that counts finely, and still inside an instant. */
    const instant farthest = (instant)INT64_MAX * TIME_SCALE * 2 / MAX(clock.per_second, 1);
    instant time;
    if (clock.per_second && parse_calendar_time(text, &time))
        return clock_time(clock, MAX(-farthest, MIN(time, farthest)));
    if (!parse_number(text, &time))
        fail("%s: the times are plain numbers with no calendar, so %s wants a number, not '%s'",
             file, option, text);
    /* As a time since 1970, 20120301 would cut nothing, without a word. */
    if (clock.dates || (clock.per_second && (is_digits(text, 6) || is_digits(text, 8))))
        fail("%s: the times have a calendar, so write %s as 2012, 2012-03 or 2012-03-01, not as "
             "'%s'",
             file, option, text);
    return time;
}

void text_add_step_start(struct text *text, instant start, struct time_step step,
                         struct clock clock)
{
    if (!needs_calendar(step) && !clock.dates) {
        text_printf(text, "%.18Lg", (long double)start / TIME_SCALE);
        return;
    }
    struct tm date;
    gmtime_r(&(time_t){(time_t)(clock_seconds(clock, start) / TIME_SCALE)}, &date);
    text_printf(text, "%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
    if (step.seconds % DAY || step.units % ((instant)DAY * TIME_SCALE))
        text_printf(text, "T%02d:%02d:%02d", date.tm_hour, date.tm_min, date.tm_sec);
}
