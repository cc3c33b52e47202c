/* Leaves out the points of a long series that others would hide, so that any number draws quickly.
 */
#pragma once

#include "plot/page.h"

/* Returns the points to draw, for the caller to release. */
size_t visible_points(const struct panel *panel, const struct series *series, struct box plot,
                      struct point **kept);
