/* Grows one twin, event by event. */
#pragma once

#include "base/random.h"
#include "model/generator.h"
#include "model/twin.h"

/*
 * The model is copied. It has at most MAX_NODES nodes, and its first has no host. An H event for
 * which no pair is free waits for more nodes, and is left out if there is none even at the end.
 */
struct generator twin_growth(const struct twin *twin, struct random random);

/* About the memory that it will take. */
double twin_growth_bytes(const struct twin *twin);
