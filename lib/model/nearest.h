/* Vázquez's model of connecting nearest neighbours. */
#pragma once

#include "base/random.h"
#include "model/generator.h"

/*
 * With chance u a uniform potential edge becomes real, if there is one. Otherwise a newcomer links
 * to a uniform node, and its pairs with that node's neighbours become potential edges. u is below
 * 1. O(edges) time.
 */
struct generator nearest_generator(uint64_t nodes, double u, struct random random);
