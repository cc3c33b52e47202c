/*
 * The hot loops: rows that start with two ids which need no care. Each takes rows from `line` until
 * one starts at `pause` or later, or is of another kind, and returns that row. A row's further
 * fields are skipped. The text has no NUL, and ends at `end`.
 */
#pragma once

#include "io/parse.h"

const char *parse_integer_rows(const struct layout *layout, const char *line, const char *pause,
                               const char *end, struct parsed_block *block);
const char *parse_name_rows(const struct layout *layout, const char *line, const char *pause,
                            const char *end, struct parsed_block *block);
