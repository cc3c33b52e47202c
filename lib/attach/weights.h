/*
 * The rule that chooses a node of degree k >= 1 by the weight (k + offset)^power times its fitness.
 * A draw and a change of degree both take constant time on average. 20 bytes a node.
 */
#pragma once

#include "base/random.h"

/* Within this, no weight overflows. */
enum { LARGEST_POWER = 10 };

struct weights;

/*
 * For nodes below `nodes`, which start with degree 0 and fitness 1. k + offset must be at least
 * 1e-9 for every degree k that a node is given. All draws come from `random`.
 */
struct weights *weights_new(double power, double offset, uint32_t nodes, struct random random);
void weights_free(struct weights *weights);

/* Only while the node's degree is 0. From 1e-30 to 1e30, and kept to a float's precision. */
void weights_set_fitness(struct weights *weights, uint32_t node, double fitness);

/* Adds to the node's degree. It can be drawn from now on, also if it was withheld. */
void weights_raise(struct weights *weights, uint32_t node, uint32_t edges);

/* The node has no weight until it is next raised, so that a hub is not drawn over and over. */
void weights_withhold(struct weights *weights, uint32_t node);

/* Some node must have weight. */
uint32_t weights_draw(struct weights *weights);

/* The chance that the next draw gives `node`. Takes time by the doublings that the weights span. */
double weights_probability(const struct weights *weights, uint32_t node);
