/* Varga's reduction: removing a share η of the nodes. */
#pragma once

#include "base/random.h"
#include "graph/graph.h"
#include "measure/components.h"

enum attack { ATTACK_RANDOM, ATTACK_DEGREE };

/*
 * For each node, how many outlast it. An attack by degree goes by the degrees before any removal,
 * breaks ties at random, and makes the graph simple unless it has times.
 */
uint32_t *survival_ranks(struct graph *graph, enum attack attack, struct random random);

/* N - round(ηN): the nodes that rank below this survive. */
uint32_t survivors_of(uint32_t nodes, double eta);

/*
 * Leaves the simple graph on the survivors, under their old numbers. One with no edge left is
 * announced where it first appeared. A graph with times keeps its repeats.
 */
void reduce(struct graph *graph, const uint32_t *ranks, double eta);

/*
 * The weak or strong components from η = 1 down to 0, without sizes, found by putting the nodes
 * back. Spends the events.
 */
struct components *removal_curve(struct graph *graph, const uint32_t *ranks, unsigned steps,
                                 bool strong);
