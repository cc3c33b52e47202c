/* Decides which rows of an ensemble's table are the same measurement of like runs. */
#pragma once

#include "table/grouping.h"

/*
 * Groups by the slice key, the kind's keys and some labels: those in `by`, or if that is NULL all
 * but `run` and `seed`, less those in `over`. Both lists are comma-separated. A histogram's bin is
 * the last of the columns. A run that ends one node after others is given their size, in the table.
 */
struct grouping group_like_runs(struct table_data *table, const char *by, const char *over);

/* Whether the groups are the bins of histograms, some of which have no row for some bins. */
bool groups_are_bins(const struct grouping *grouping);
