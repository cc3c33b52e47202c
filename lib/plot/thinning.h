/* Leaves out the points that others would hide, so that a series of any length draws quickly. */
#pragma once

#include "plot/page.h"

/* Returns the points to draw, for the caller to release. */
size_t visible_points(const struct panel *panel, const struct series *series, struct box plot,
                      struct point **kept);
