/* Reads what ng-fitpl fits, other than edge streams. */
#pragma once

#include "fit/distribution.h"
#include "io/layout.h"

enum input_kind { INPUT_INFERRED, INPUT_EDGES, INPUT_VALUES, INPUT_COUNTS, INPUT_TABLE };

/* Looks at the source without moving it. Fails where pairs of numbers could be edges or counts. */
enum input_kind input_kind_of(struct source *source, const struct read_options *options,
                              enum input_kind given);

struct observations {
    struct text key_names; /* blank-separated and ended by NUL: the labels and `at` of a table */
    struct group {
        struct text keys; /* tab-separated */
        struct distribution distribution;
    } * groups; /* one for each run and snapshot */
    size_t count;
};

/* Closes the source. From a table of component sizes the giant is left out. */
struct observations read_observations(struct source *source, const struct read_options *options,
                                      enum input_kind kind);
void observations_free(struct observations *observations);
