/* The rows that one run of a tool wrote for one state of its graph. */
#pragma once

#include "table/table_reader.h"

struct table_slice {
    size_t first, end;
    bool opens_run, closes_run;
    bool repeats; /* the size of the slice before: a graph can gain edges after its last node */
};

/* In the order of the table. Returns their number. */
size_t table_slices(const struct table_data *table, struct table_slice **slices);

/* Fails if a histogram's shares show that some of its rows are missing. */
void check_whole_histogram(const struct table_data *table, struct table_slice slice);
