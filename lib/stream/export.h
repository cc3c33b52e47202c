/* Writes a graph for other programs, with its direction; CSV and GraphML also with its times. */
#pragma once

#include "graph/graph.h"
#include "stream/labels.h"

enum export_format { TO_CSV, TO_MTX, TO_DOT, TO_GRAPHML };

/* Sets the format that a file's extension calls for, if any. The path may be NULL. */
bool export_format_of(const char *path, int *format);

/* Fails, before writing, on a name that the format cannot hold. Takes out the announcements. */
void export_graph(struct graph *graph, const struct labels *labels, enum export_format format);
