/* The part that each column of one table plays in a figure. */
#pragma once

#include "plot/figure.h"

enum { MOST_YS = 8 };

/* A column that is not there is the table's number of columns. */
struct view {
    const struct table_data *table;
    enum { X_NUMBERS, X_WORDS, X_ROWS, X_RANKS, X_MEASURES } x_kind; /* the last for one row */
    size_t x;
    size_t ys[MOST_YS], y_count;
    size_t keys[MAX_FIELDS], key_count; /* rows that differ in these are different series */
    bool scatter;
};

/* A column that the request names and the table lacks is bad usage. */
struct view view_of(const struct table_data *table, const struct plot_request *request);

/* The column whose name is that of `column` and then `suffix`. */
size_t view_companion(const struct view *view, size_t column, const char *suffix);
