/* Reads an edge stream on all cores. Both readers close the source, and fail on any bad row. */
#pragma once

#include "io/ids.h"
#include "io/layout.h"

struct network {
    struct graph graph; /* every row, repeats included */
    struct labels labels;
    uint64_t loops;
};

/* In ANY_ORDER a time column is not even parsed. */
enum event_order { ANY_ORDER, TIME_ORDER };

struct network read_network(struct source *source, const struct read_options *options,
                            enum event_order order);
void network_free(struct network *network);

/* As graph_renumber(), with each node keeping its label. */
void network_renumber(struct network *network);

/* Takes the next events in the order of the file; `added` has the number of nodes so far. */
typedef void event_sink(void *context, const struct graph *added);

/* Keeps no events. Returns the labels. */
struct labels read_events(struct source *source, const struct read_options *options,
                          event_sink *sink, void *context);
