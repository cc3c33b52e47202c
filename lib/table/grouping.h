/* Sorts a table's rows into groups that agree in some columns. */
#pragma once

#include "base/sort.h"
#include "table/table_slices.h"

struct grouping {
    const struct table_data *table;
    size_t columns[MAX_FIELDS], count; /* the first sorts first */
    struct table_slice *slices;
    size_t *slice_of;            /* each row */
    struct keyed *order;         /* the values are the rows */
    uint64_t *ranks[MAX_FIELDS]; /* for each column and row; equal if the cells mean the same */
};

/* Sorts by the columns, which the caller has set: numbers rising, and then words. */
void grouping_sort(struct grouping *grouping);

/* Keeps the columns, so that it can be sorted again. */
void grouping_free(struct grouping *grouping);

static inline bool grouping_has(const struct grouping *grouping, size_t column)
{
    for (size_t i = 0; i < grouping->count; i++)
        if (grouping->columns[i] == column)
            return true;
    return false;
}

static inline size_t grouped_row(const struct grouping *grouping, size_t place)
{
    return grouping->order[place].value;
}

static inline const struct table_slice *grouped_slice(const struct grouping *grouping, size_t place)
{
    return &grouping->slices[grouping->slice_of[grouped_row(grouping, place)]];
}

/* The place after the rows that agree with the one at `first` in the first `count` columns. */
size_t grouping_end(const struct grouping *grouping, size_t first, size_t count);

/* A cell as it is sorted. Ids, and numbers with more digits than a double has, go by their text. */
struct sort_value {
    double number;    /* infinite for a word */
    const char *text; /* empty if the number says it all */
};

struct sort_value sort_value_of(const struct table_data *table, size_t row, size_t column,
                                bool is_id);
int compare_sort_values(struct sort_value one, struct sort_value other);
