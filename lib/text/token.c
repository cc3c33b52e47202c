#include "text/token.h"

#include <math.h>
#include <stdlib.h>

static inline bool is_digit(char byte)
{
    return (unsigned char)(byte - '0') <= 9;
}

/* Each take_ function moves `text` past what it takes. */
static inline bool take(struct span *text, char byte)
{
    if (!text->length || *text->start != byte)
        return false;
    *text = span_from(*text, 1);
    return true;
}

static inline struct span take_digits(struct span *text)
{
    struct span digits = {text->start, 0};
    while (digits.length < text->length && is_digit(text->start[digits.length]))
        digits.length++;
    *text = span_from(*text, digits.length);
    return digits;
}

static inline bool take_two_digits(struct span *text, int *value)
{
    if (text->length < 2 || !is_digit(text->start[0]) || !is_digit(text->start[1]))
        return false;
    *value = 10 * (text->start[0] - '0') + text->start[1] - '0';
    *text = span_from(*text, 2);
    return true;
}

bool is_numeral(struct span text)
{
    take(&text, '-');
    return take_digits(&text).length && !text.length;
}

struct decimal {
    struct span whole, fraction, exponent;
};

static bool split_decimal(struct span text, struct decimal *parts)
{
    *parts = (struct decimal){0};
    (void)(take(&text, '-') || take(&text, '+'));
    parts->whole = take_digits(&text);
    if (take(&text, '.'))
        parts->fraction = take_digits(&text);
    if (take(&text, 'e') || take(&text, 'E')) {
        (void)(take(&text, '-') || take(&text, '+'));
        if (!(parts->exponent = take_digits(&text)).length)
            return false;
    }
    return parts->whole.length + parts->fraction.length && !text.length;
}

bool parse_real(struct span text, double *value)
{
    struct decimal parts;
    char copy[128];
    if (!split_decimal(text, &parts) || text.length >= sizeof copy)
        return false;
    if (!parts.exponent.length && parts.whole.length + parts.fraction.length <= 15) {
        /* Both operands are exact, so the quotient is rounded as strtod would, and far sooner. */
        int64_t digits = 0, scale = 1;
        for (const char *at = parts.whole.start; at < span_end(text); at++)
            digits = *at == '.' ? digits : 10 * digits + *at - '0';
        for (size_t i = 0; i < parts.fraction.length; i++)
            scale *= 10;
        *value = (double)(*text.start == '-' ? -digits : digits) / (double)scale;
        return true;
    }
    memcpy(copy, text.start, text.length);
    copy[text.length] = '\0';
    *value = strtod(copy, NULL);
    return isfinite(*value);
}

bool parse_floated_integer(struct span text, int64_t *value)
{
    struct decimal parts;
    double real;
    if (is_numeral(text) || !parse_real(text, &real) || real != floor(real) || fabs(real) >= 0x1p53)
        return false;
    split_decimal(text, &parts);
    if (parts.exponent.length && parts.exponent.start[-1] != '+') /* a code, such as 2E3 */
        return false;
    /* A spreadsheet's 1.23457E+11 has lost digits; R's 1.2e+07 has not. */
    size_t spelt = parts.whole.length + parts.fraction.length;
    *value = (int64_t)real;
    return spelt <= 4 || fabs(real) < pow(10, (double)spelt);
}

static bool take_zone(struct span *text, int *minutes_east)
{
    int hours = 0, minutes = 0;
    take(text, ' ');
    if (span_is(*text, "Z") || span_is(*text, "UTC") || span_is(*text, "GMT"))
        text->length = 0;
    int sign = take(text, '+') ? 1 : take(text, '-') ? -1 : 0;
    if (sign && !take_two_digits(text, &hours))
        return false;
    if (sign && (take(text, ':') || text->length) && !take_two_digits(text, &minutes))
        return false;
    *minutes_east = sign * (60 * hours + minutes);
    return hours < 24 && minutes < 60;
}

static bool parse_time_of_day(struct span text, bool colons, double *seconds)
{
    int hour, minute, second = 0, minutes_east = 0;
    if (text.length > 1 && text.start[1] == ':' && is_digit(*text.start)) {
        hour = *text.start - '0';
        text = span_from(text, 1);
    } else if (!take_two_digits(&text, &hour)) {
        return false;
    }
    if (take(&text, ':') != colons || !take_two_digits(&text, &minute))
        return false;
    if ((colons ? take(&text, ':') : text.length && is_digit(*text.start)) &&
        !take_two_digits(&text, &second))
        return false;
    double fraction = 0;
    if (take(&text, '.') || take(&text, ','))
        for (struct span digits = take_digits(&text); digits.length--;)
            fraction = (fraction + digits.start[digits.length] - '0') / 10;
    if (text.length && !take_zone(&text, &minutes_east))
        return false;
    *seconds = 3600 * hour + 60 * (minute - minutes_east) + second + fraction;
    return !text.length && hour <= 24 && minute < 60 && second <= 60;
}

bool parse_clock(struct span text, double *seconds)
{
    return parse_time_of_day(text, true, seconds);
}

/* Years are counted from March, which puts the leap day last. */
static int days_since_1970(int year, int month, int day)
{
    year += 400 - (month < 3);
    int leap_days = year / 4 - year / 100 + year / 400;
    return 365 * year + leap_days + (153 * ((month + 9) % 12) + 2) / 5 + day - 865566;
}

bool parse_date(struct span text, double *seconds)
{
    int century, year, month, day = 1;
    if (!take_two_digits(&text, &century) || !take_two_digits(&text, &year))
        return false;
    bool dashes = take(&text, '-'), slashes = !dashes && take(&text, '/');
    if (!take_two_digits(&text, &month) || month < 1 || month > 12)
        return false;
    if ((text.length || !dashes) && (take(&text, '-') != dashes || take(&text, '/') != slashes ||
                                     !take_two_digits(&text, &day)))
        return false;
    year += 100 * century;
    int days = days_since_1970(year, month, day);
    if (day < 1 || (day > 28 && days >= days_since_1970(year + month / 12, month % 12 + 1, 1)))
        return false;
    double clock = 0;
    if (text.length ? !(take(&text, 'T') || take(&text, ' ')) ||
                          !parse_time_of_day(text, dashes || slashes, &clock)
                    : !dashes && !slashes)
        return false;
    *seconds = 86400.0 * days + clock;
    return true;
}

/* As in 5 Mar 2024, or Wed Oct 10 20:19:24 2018. */
static bool has_month_and_year(struct span text)
{
    bool month = false, year = false;
    size_t numbers = 0;
    while (text.length) {
        size_t digits = take_digits(&text).length;
        numbers += digits > 0;
        year |= digits == 4;
        month = month || (text.length >= 3 && *text.start >= 'A' && *text.start <= 'S' &&
                          span_among((struct span){text.start, 3},
                                     "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"));
        text = span_from(text, text.length > 0);
    }
    return month && year && numbers > 1;
}

bool is_local_date(struct span text)
{
    if (text.length < 40 && has_month_and_year(text))
        return true;
    size_t first = take_digits(&text).length;
    if (!first || first > 4 || !text.length || !strchr("/.-", *text.start))
        return false;
    const char *mark = text.start, *again = memchr(mark + 1, *mark, text.length - 1);
    if (!again || again == mark + 1 || again > mark + 4)
        return false;
    text = span_between(again + 1, span_end(text));
    size_t last = take_digits(&text).length;
    return (first == 4 ? last == 1 || last == 2
                       : first <= 2 && (last == 4 || (last == 2 && *mark != '.'))) &&
           (!text.length || *text.start == ' ' || *text.start == 'T');
}

bool is_missing(struct span text)
{
    return !text.length || (text.length <= 4 && strchr("Nn\\#-?.", *text.start) &&
                            span_among(text, "NA N/A n/a nan NaN null NULL None \\N #N/A - ? ."));
}

bool passes_for_integer(struct span text)
{
    double real;
    return is_numeral(text) || (parse_real(text, &real) && real == floor(real)) || is_missing(text);
}
