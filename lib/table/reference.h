/* Finds, in the table of a real network, the row that a group of an ensemble's rows stands for. */
#pragma once

#include "table/grouping.h"

struct observed {
    struct grouping rows;
    size_t counterparts[MAX_FIELDS]; /* the ensemble's column for each of those of `rows` */
    bool bins;
};

/* Fails if the table is of another kind, or has two rows for one group. */
void observed_open(struct observed *observed, const struct table_data *table,
                   const struct grouping *groups, bool bins);

struct observation {
    enum { NOT_OBSERVED, SAME_ROW, NEXT_BIN, PAST_LAST_BIN } found;
    size_t row;
};

/* For the group that starts at `place`. */
struct observation observed_find(const struct observed *observed, const struct grouping *groups,
                                 size_t place);
