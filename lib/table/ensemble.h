/* Averages the rows of an ensemble's table that agree in some columns. */
#pragma once

#include "table/table_reader.h"
#include "table/table_writer.h"

struct ensemble;

/*
 * `by` is comma-separated. If it is NULL the rows are grouped by what places them in a tool's
 * table: `at`, `eta`, `degree` and their like.
 */
struct ensemble *ensemble_of(const struct table_data *table, const char *by);
void ensemble_free(struct ensemble *ensemble);

const char *ensemble_columns(const struct ensemble *ensemble);

/* A row for each group, in rising order. */
void ensemble_write(struct ensemble *ensemble, struct table *out);
