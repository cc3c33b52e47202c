/* The hot loops, for rows that need no care. */
#pragma once

#include "stream/parse.h"

/* Takes the block's rows until one starts at `pause` or later, or is of another kind. No NUL. */
void parse_plain_rows(const struct layout *layout, const char *pause, struct parsed_block *block);
