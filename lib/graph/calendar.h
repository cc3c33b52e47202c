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

/*
 * Years are counted from March, which puts the leap day last. From there on, every five months have
 * 153 days.
 */
static inline int64_t days_since_1970(struct date date)
{
    enum { DAYS_BEFORE_1970 = 719468 }; /* from 1 March of the year 0 */
    int64_t year = date.year - (date.month < 3);
    int64_t leap_days = divide_down(year, 4) - divide_down(year, 100) + divide_down(year, 400);
    int months_since_march = (date.month + 9) % 12;
    int day_of_year = (153 * months_since_march + 2) / 5 + date.day - 1;
    return 365 * year + leap_days + day_of_year - DAYS_BEFORE_1970;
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
