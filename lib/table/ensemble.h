/* The table of ng-mean: a row for each group of like runs, with the mean of every other column. */
#pragma once

#include "table/table_reader.h"
#include "table/table_writer.h"

struct ensemble_request {
    const char *by, *over; /* comma-separated labels to group by, and to pool; or NULL */
    bool spread;
    const struct table_data *against; /* or NULL */
};

struct ensemble;

/* Fails on a histogram that is cut or out of order. */
struct ensemble *ensemble_of(struct table_data *table, const struct ensemble_request *request);
void ensemble_free(struct ensemble *ensemble);

/* The declaration of its table. */
struct kind ensemble_kind(const struct ensemble *ensemble);

/* In rising order of the groups. */
void ensemble_write(struct ensemble *ensemble, struct table *out);
