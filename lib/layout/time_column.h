/* Settles which column is the time, and in what form. */
#pragma once

#include "layout/evidence.h"
#include "layout/layout.h"

/* The column, other than the ends, that has the best sign of being the time; or NO_COLUMN. */
size_t time_column(struct evidence evidence, struct roles ends);

/* Drops a time that `order` does not need. Asks where the order of the events is in doubt. */
void decide_time(struct layout *layout, struct evidence evidence,
                 const struct read_options *options, enum event_order order);
