/* Preferential attachment, and the variants that the literature has given it. */
#pragma once

#include "base/random.h"
#include "model/generator.h"

struct preferential {
    uint64_t nodes, m;    /* each newcomer brings m edges */
    double power, offset; /* a node of degree k weighs (k + offset)^power */
    bool fitness;         /* and so much times its fitness (Bianconi and Barabási) */
    double triad;         /* the chance that a later edge closes a triangle (Holme and Kim) */
    /* Step t first adds internal * t^acceleration edges of old nodes (Dorogovtsev and Mendes). */
    double internal, acceleration;
};

/*
 * Refuses, as bad usage, weights that are not positive and more edges than the nodes or the memory
 * can hold. O(edges) time.
 */
struct generator preferential_generator(struct preferential rule, struct random random);

/* The fitness that a generator with this sequence gives the node: uniform from 0 to 1. */
double preferential_fitness(struct random random, uint32_t node);
