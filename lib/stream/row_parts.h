/* What all parsers of edge rows share. Each returns NULL, or what is wrong and what to do. */
#pragma once

#include "base/sort.h"
#include "layout/layout.h"
#include "text/scan.h"
#include "text/token.h"

enum { LONGEST_BARE_DATE = 10 };

/* A date may have its time of day in the `next` field. */
static inline const char *parse_time(const struct layout *layout, struct span text,
                                     struct span next, uint64_t *key)
{
    double time, clock;
    if (parse_plain_integer(text, key) && (layout->ticks || !(*key >> 53))) {
        *key = layout->ticks ? *key : real_to_key((double)*key);
        return NULL;
    }
    if (!layout->ticks && parse_date(text, &time))
        time += text.length <= LONGEST_BARE_DATE && parse_clock(next, &clock) ? clock : 0;
    else if (layout->ticks || !parse_real(text, &time))
        return "has a time that is neither a number nor an ISO 8601 date such as 2024-01-31 09:00; "
               "convert it, or give --fields without t to keep the order of the lines";
    *key = real_to_key(time);
    return NULL;
}

static inline const char *place_in_sides(const struct layout *layout, uint64_t keys[2], bool alone)
{
    if (layout->matrix &&
        (alone || keys[0] - 1 >= layout->size.rows || keys[1] - 1 >= layout->size.columns))
        return "is not an entry within the matrix's size line; mend one or the other";
    if (layout->bipartite) {
        if ((keys[0] | keys[1]) >= INTEGER_LIMIT / 2)
            return "has an id that is not a plain integer, which a bipartite file needs; mend the "
                   "row";
        keys[0] = 2 * keys[0];
        keys[1] = 2 * keys[1] + !alone;
    }
    return NULL;
}
