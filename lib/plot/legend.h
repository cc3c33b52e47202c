/* Finds a place for the names of the series where they cover neither the data nor each other. */
#pragma once

#include "plot/page.h"

/* Gives each panel that needs one a corner that its data leave free. False if one has none. */
bool legends_fit_in_corners(struct page *page, const struct figure *figure);

/*
 * One legend for all panels, beside them or below. It may enlarge the canvas, and if that is fixed
 * name only some of the series. Returns what is left of the area for the panels.
 */
struct box place_legend_outside(struct page *page, const struct figure *figure, struct box area);
