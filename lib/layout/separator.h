/* Finds how the rows of a file are split. */
#pragma once

#include "layout/options.h"
#include "text/fields.h"

struct dialect choose_dialect(struct span text, const struct read_options *options);
