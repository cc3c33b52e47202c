/* Ever coarser steps are tried, and the first whose labels have room is taken. */
#include "plot/ticks.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { MOST_LABELS = 10, STEP_CHOICES = 24 };

static struct tick *add_tick(struct ticks *ticks, const struct axis *axis, double value)
{
    double position = axis_position(axis, value);
    if (!(position >= -1e-9 && position <= 1 + 1e-9) || ticks->count == MOST_TICKS)
        return NULL;
    ticks->items[ticks->count] = (struct tick){value};
    return &ticks->items[ticks->count++];
}

/* 1, 2, 5, 10, 20... for 0, 1, 2, 3, 4... */
static double round_step(int coarseness)
{
    return (int[]){1, 2, 5}[(coarseness % 3 + 3) % 3] * pow(10, floor(coarseness / 3.0));
}

static void label_number(struct tick *tick, double step, double largest, bool superscripts)
{
    int exponent = (int)floor(log10(largest)), decimals = MAX(-(int)floor(log10(step) + 1e-9), 0);
    int own = tick->value == 0 ? 0 : (int)floor(log10(fabs(tick->value)) + 1e-12);
    if (tick->value == 0)
        snprintf(tick->label, sizeof tick->label, "0");
    else if ((exponent >= -4 && exponent < 6) ||
             (exponent > 0 && exponent < 15 && step < largest / 1000))
        snprintf(tick->label, sizeof tick->label, "%.*f", MIN(decimals, 15), tick->value);
    else
        snprintf(tick->label, sizeof tick->label, superscripts ? "%.11g×10^{%d}" : "%.11ge%d",
                 tick->value / pow(10, own), own);
}

static void linear_ticks(struct ticks *ticks, const struct axis *axis, int coarseness,
                         bool superscripts)
{
    double step =
        round_step(3 * (int)floor(log10((axis->max - axis->min) / MOST_LABELS)) + coarseness);
    step = axis->counts ? MAX(step, 1) : step;
    double first = ceil(axis->min / step - 1e-9), last = floor(axis->max / step + 1e-9);
    for (int i = 0; i < MOST_TICKS && first + i <= last; i++) {
        struct tick *tick = add_tick(ticks, axis, (first + i) * step);
        if (tick)
            label_number(tick, step, MAX(fabs(first), fabs(last)) * step + step / 1e6,
                         superscripts);
    }
}

/* The finest labels are at 1, 2 and 5, and any others at every so many powers of ten. */
static void log_ticks(struct ticks *ticks, const struct axis *axis, int coarseness,
                      bool superscripts)
{
    int first = (int)floor(log10(axis->min)), last = (int)floor(log10(axis->max) + 1e-9);
    int stride = coarseness < 6 ? MAX(coarseness, 1) : 5 * (coarseness - 4) * (coarseness - 4) / 2;
    bool plain = axis->min > 1e-4 && axis->max < 1e5;
    for (int power = first; power <= last; power++)
        for (int digit = 1; digit <= (coarseness <= 1 && last - first < 9 ? 9 : 1); digit++) {
            bool labelled =
                digit == 1 ? power % stride == 0 : !coarseness && (digit == 2 || digit == 5);
            struct tick *tick =
                labelled || stride < 6 ? add_tick(ticks, axis, digit * pow(10, power)) : NULL;
            if (!tick || !labelled)
                continue;
            if (plain || (!superscripts && power >= -3 && power <= 4))
                snprintf(tick->label, sizeof tick->label, "%g", tick->value);
            else if (superscripts && digit == 1)
                snprintf(tick->label, sizeof tick->label, "10^{%d}", power);
            else
                snprintf(tick->label, sizeof tick->label, superscripts ? "%d×10^{%d}" : "%de%d",
                         digit, power);
        }
}

/* Steps of a month or more follow the calendar. */
static const struct date_step {
    int seconds, months;
    size_t from, length; /* the label's part of 2012-03-01 10:00:00 */
} DATE_STEPS[STEP_CHOICES] = {
    {1, 0, 11, 8},          {10, 0, 11, 8},    {60, 0, 11, 5},        {300, 0, 11, 5},
    {900, 0, 11, 5},        {3600, 0, 0, 16},  {3 * 3600, 0, 0, 16},  {6 * 3600, 0, 0, 16},
    {12 * 3600, 0, 0, 16},  {86400, 0, 0, 10}, {2 * 86400, 0, 0, 10}, {7 * 86400, 0, 0, 10},
    {14 * 86400, 0, 0, 10}, {0, 1, 0, 7},      {0, 3, 0, 7},          {0, 6, 0, 7},
    {0, 12, 0, 4},          {0, 24, 0, 4},     {0, 60, 0, 4},         {0, 120, 0, 4},
    {0, 240, 0, 4},         {0, 600, 0, 4},    {0, 2400, 0, 4},       {0, 24000, 0, 4},
};

static void date_ticks(struct ticks *ticks, const struct axis *axis, int coarseness,
                       bool superscripts)
{
    const struct date_step *step = &DATE_STEPS[coarseness];
    const double monday = 4 * 86400;
    struct tm date;
    gmtime_r(&(time_t){(time_t)axis->min}, &date);
    int month =
        step->months ? (12 * (date.tm_year + 1900) + date.tm_mon) / step->months * step->months : 0;
    double second =
        step->months ? 0 : floor((axis->min - monday) / step->seconds) * step->seconds + monday;
    for (int i = 0; i < MOST_TICKS; i++) {
        time_t time = step->months
                          ? timegm(&(struct tm){
                                .tm_year = -1900, .tm_mon = month + i * step->months, .tm_mday = 1})
                          : (time_t)second + (time_t)i * step->seconds;
        struct tick *tick = add_tick(ticks, axis, (double)time);
        char whole[80];
        if (!tick || !gmtime_r(&time, &date))
            continue;
        snprintf(whole, sizeof whole, "%04d-%02d-%02d %02d:%02d:%02d", date.tm_year + 1900,
                 date.tm_mon + 1, date.tm_mday, date.tm_hour, date.tm_min, date.tm_sec);
        memcpy(tick->label, whole + step->from, step->length);
    }
}

static double width_of(const char *label)
{
    double width = 0;
    for (; *label; label++)
        width += !strchr("^{}\x97", *label); /* the last is the second byte of × */
    return width;
}

/* Returns the number of labels, or more than MOST_LABELS if they are crowded. */
static size_t count_labels(struct ticks *ticks, const struct axis *axis, struct tick_room room)
{
    const struct tick *before = NULL;
    size_t labels = 0;
    ticks->widest = 0;
    for (const struct tick *tick = ticks->items; tick < ticks->items + ticks->count; tick++) {
        if (!*tick->label)
            continue;
        double width = width_of(tick->label);
        ticks->widest = MAX(ticks->widest, width);
        labels++;
        if (before &&
            (axis_position(axis, tick->value) - axis_position(axis, before->value)) * room.length <
                (room.horizontal ? (width + width_of(before->label)) / 2 + 2 : 1.6))
            labels += MOST_LABELS;
        before = tick;
    }
    return labels;
}

typedef void tick_maker(struct ticks *ticks, const struct axis *axis, int coarseness,
                        bool superscripts);

/* Keeps only the first label and the last. Returns their number, as count_labels() does. */
static size_t keep_outer_labels(struct ticks *ticks, const struct axis *axis, struct tick_room room)
{
    struct tick *first = NULL, *last = NULL;
    for (struct tick *tick = ticks->items; tick < ticks->items + ticks->count; tick++) {
        if (!*tick->label)
            continue;
        if (last != first)
            *last->label = '\0';
        first = first ? first : tick;
        last = tick;
    }
    return count_labels(ticks, axis, room);
}

/* One label gives no scale. So if a step leaves no more, the ends of the step before are tried. */
static size_t first_with_room(struct ticks *ticks, const struct axis *axis, struct tick_room room,
                              tick_maker *make, int coarseness)
{
    struct ticks finer = {0};
    for (;; coarseness++) {
        ticks->count = 0;
        make(ticks, axis, coarseness, room.superscripts);
        size_t labels = count_labels(ticks, axis, room);
        if (labels < 2 && keep_outer_labels(&finer, axis, room) == 2) {
            *ticks = finer;
            return 2;
        }
        if (labels <= MOST_LABELS || coarseness + 1 == STEP_CHOICES)
            return labels;
        finer = *ticks;
    }
}

void ticks_for(struct ticks *ticks, const struct axis *axis, struct tick_room room)
{
    if (axis->scale == CALENDAR) {
        first_with_room(ticks, axis, room, date_ticks, 0);
        return;
    }
    /* A short logarithmic axis has too few powers of ten, and gets evenly stepped labels. */
    double ratio = axis->max / axis->min;
    if (axis->scale != LOGARITHMIC || ratio < 5 ||
        (first_with_room(ticks, axis, room, log_ticks, ratio > 150) < 2 && ratio < 100))
        first_with_room(ticks, axis, room, linear_ticks, 0);
}
