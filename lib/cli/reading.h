/* The options that declare how an edge list is to be read. */
#pragma once

#include "cli/options.h"
#include "layout/layout.h"

extern const struct option_spec READING_OPTIONS[];

/* After parsing: checks what was given, and stores it. */
void reading_options_apply(struct read_options *options, char **arguments);
