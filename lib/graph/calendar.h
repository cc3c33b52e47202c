/* The Gregorian calendar, for all years, with no time zone. */
#pragma once

#include "base/compiler.h"

enum { SECONDS_PER_DAY = 86400 };

struct date {
    int64_t year;
    int month, day; /* from 1 */
};

/* Rounds down, where C rounds towards 0. The divisor is positive. */
static inline int64_t divide_down(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

/* Years are counted from March, which puts the leap day last. */
static inline int64_t days_since_1970(struct date date)
{
    int64_t year = date.year - (date.month < 3);
    int64_t leap_days = divide_down(year, 4) - divide_down(year, 100) + divide_down(year, 400);
    return 365 * year + leap_days + (153 * ((date.month + 9) % 12) + 2) / 5 + date.day - 719469;
}

/* Guesses the month from its mean length, which is at most one off. */
static inline struct date date_of_day(int64_t days)
{
    enum { MONTHS_IN_400_YEARS = 4800, DAYS_IN_400_YEARS = 146097 };
    for (int64_t months = divide_down(days * MONTHS_IN_400_YEARS, DAYS_IN_400_YEARS) + 1;;
         months--) {
        int64_t years = divide_down(months, 12);
        struct date date = {1970 + years, (int)(months - 12 * years) + 1, 1};
        date.day += (int)(days - days_since_1970(date));
        if (date.day > 0)
            return date;
    }
}
