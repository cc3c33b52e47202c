/* Steps for parsers. Each moves `text` past what it takes, and takes nothing if it fails. */
#pragma once

#include "base/text.h"

static inline bool is_digit(char byte)
{
    return (unsigned char)(byte - '0') <= 9;
}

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

/* The digits of a number such as -1.5e3. The exponent's sign, if any, is the byte before it. */
struct decimal {
    struct span whole, fraction, exponent;
};

static inline bool split_decimal(struct span text, struct decimal *parts)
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
