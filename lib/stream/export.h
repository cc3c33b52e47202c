/* Writes a simple graph for other programs. */
#pragma once

#include "graph/graph.h"
#include "stream/labels.h"

enum export_format { TO_CSV, TO_MTX, TO_DOT, TO_GRAPHML };

/* Fails, before writing, on a name that the format cannot hold. Takes out the announcements. */
void export_graph(struct graph *graph, const struct labels *labels, enum export_format format);
