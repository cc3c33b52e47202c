/* Writes edge streams that read back as the same graph, in any order of their lines. */
#pragma once

#include "graph/graph.h"
#include "model/generator.h"
#include "stream/labels.h"

/* `letters`, if given, are a third field: one for each event. */
void write_stream(const struct graph *graph, const struct labels *labels, const char *letters);

/* Writes a model's events as it grows them, and disposes of it. */
void write_generated(struct generator generator);

/* Adds an id as the first field of a line would have it. */
void text_add_label(struct text *text, const struct labels *labels, uint32_t node);
