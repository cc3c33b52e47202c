/* Two models in which a newcomer copies the links of a uniform old node, its prototype. */
#pragma once

#include "base/random.h"
#include "model/generator.h"

/*
 * Kleinberg's: each of the prototype's m out-links is copied with chance p, and else goes to a
 * uniform node. Starts from a clique of m + 1 nodes, and refuses fewer. O(edges) time.
 */
struct generator copying_generator(uint64_t nodes, uint64_t m, double p, struct random random);

/* Lambiotte's: a link to the prototype, and to each of its neighbours with chance p. */
struct generator dense_copying_generator(uint64_t nodes, double p, struct random random);
