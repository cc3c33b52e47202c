/* The course of a network's growth, from a table of ng-classify. */
#pragma once

#include "calibrate/growth_record.h"
#include "measure/events.h"
#include "table/table_reader.h"

/* The counts at each row of a single run. Fails unless they are those of a growing graph. */
struct event_counts *growth_marks(const struct table_data *table);

/* The run that starts at row `first`. Needs nodes and mean_degree, and uses any of Z, R and I. */
struct growth_record growth_record(const struct table_data *table, size_t first);
