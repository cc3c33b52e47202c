/* The table of ng-mean --against, in which a row is found for each group of an ensemble's rows. */
#pragma once

#include "table/grouping.h"

struct reference {
    struct grouping rows;
    size_t counterparts[MAX_FIELDS]; /* the ensemble's column for each of those of `rows` */
    bool bins;
};

/* Fails if the table is of another kind, or has two rows for one group. */
void reference_open(struct reference *reference, const struct table_data *table,
                    const struct grouping *groups, bool bins);

/* A histogram that lacks the group's bin has a later one, or has ended. */
struct reference_row {
    enum { NO_ROW, SAME_ROW, NEXT_BIN, PAST_LAST_BIN } found;
    size_t row;
};

/* For the group that starts at `place`. */
struct reference_row reference_find(const struct reference *reference,
                                    const struct grouping *groups, size_t place);
