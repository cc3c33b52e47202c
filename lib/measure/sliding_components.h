/* The connected components of all sliding windows at once. */
#pragma once

#include "graph/lifetimes.h"
#include "measure/components.h"

/*
 * For each window, without sizes or root. The lifetimes are put in another order. Each is joined
 * about log2 of its length times, where measuring each window afresh would join it in every one.
 */
struct components *sliding_components(const struct lifetimes *lifetimes, size_t windows,
                                      uint32_t nodes);
