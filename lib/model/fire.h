/* The forest fire model of Leskovec, Kleinberg and Faloutsos. */
#pragma once

#include "base/random.h"
#include "model/generator.h"

/*
 * A newcomer sets fire to a uniform node. A burning node lights x of its unburnt out-neighbours,
 * with P(x) = (1 - forward) forward^x, and likewise in-neighbours. The newcomer links to all that
 * burnt, in that order. Both chances are below 1.
 */
struct generator fire_generator(uint64_t nodes, double forward, double backward,
                                struct random random);
