/* The figure for each of the tools' tables, and the words for their columns. */
#pragma once

#include "table/table_reader.h"

struct recipe {
    const char *needs; /* blank-separated columns; the first is where the table proper starts */
    const char *x;     /* NULL for a summary, whose x is `at` or a label; "" for the rank of y */
    const char *ys;    /* comma-separated */
    bool scatter;
};

/* For a table of another origin, one with nothing in it. */
const struct recipe *recipe_for(const struct table_data *table);

/* The column's meaning in words; for an unknown one, its name. */
const char *column_words(const char *name);

/* The words for an axis that it shares with its kin, or NULL. */
const char *column_kind(const char *name);

/* Whether it is shown on a log scale when its values span a wide range. */
bool column_is_wide(const char *name);
