/* Grows one twin, event by event. */
#pragma once

#include "attach/growing.h"
#include "model/generator.h"
#include "model/twin.h"

/*
 * The model is copied. It has at most MAX_NODES nodes, and its first has no host. An H event for
 * which no pair is free waits for more nodes, and is left out if there is none even at the end.
 */
struct generator twin_growth(const struct twin *twin, struct random random);

struct grown_twin {
    struct growing graph;
    size_t event_count;
    /*
     * The events that closed a cycle on the mainland, so that it is connected without them all. In
     * a bipartite twin they all run from the same side.
     */
    size_t *spares, spare_count;
};

/* The same at one go. `events` has room for twin_event_count(). */
struct grown_twin twin_grow(const struct twin *twin, struct random random, struct edge *events);
void grown_twin_free(struct grown_twin *grown);

/* About the memory that it will take. */
double twin_growth_bytes(const struct twin *twin);
