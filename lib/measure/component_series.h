/* The connected components of slice after slice, each from the work done for the others. */
#pragma once

#include "graph/slices.h"
#include "measure/components.h"

/* Starts zeroed. */
struct component_series {
    struct forest forest;
    struct components now, *windows;
};

/*
 * Of the present slice's edges, without the giant's root; call it once for each. If the slices
 * slide there are no sizes, and no forest. The result lasts until the next call.
 */
const struct components *components_next(struct component_series *series,
                                         const struct slices *slices);

void component_series_free(struct component_series *series);
