/* Reads an edge stream on all cores. Both readers close the source, and fail on any bad row. */
#pragma once

#include "layout/layout.h"
#include "stream/ids.h"

struct network {
    struct graph graph; /* every row, repeats included */
    struct labels labels;
    uint64_t loops;
    bool sides_are_foreign; /* only the banner of KONECT or MatrixMarket declared them */
};

struct network read_network(struct source *source, const struct read_options *options,
                            enum event_order order);
void network_free(struct network *network);

/* As graph_renumber(), with each node keeping its label. */
void network_renumber(struct network *network);

/* Takes events as they are read, so that they need not be kept. */
struct event_sink {
    /* Called with no `take` running, and once more at the end with the true numbers. */
    void (*make_room)(void *context, size_t events, uint32_t nodes);
    /* Called on any thread and in any order. `first` is the place of these among all events. */
    void (*take)(void *context, const struct graph *some, size_t first);
    void *context;
};

/* Returns the labels. */
struct labels read_events(struct source *source, const struct read_options *options,
                          struct event_sink sink);
