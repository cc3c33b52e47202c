/* Distributions from the tables of ng-degdist and ng-components. */
#pragma once

#include "table/observations.h"

/*
 * Adds a group for each run and snapshot. Refuses a table that is binned, or visibly incomplete.
 * Returns what its values are: "degree" or "size".
 */
const char *read_histogram_table(struct source *source, struct observations *observations);
