/* Infers which columns of a sample are the ends and the time. */
#pragma once

#include "layout/layout.h"

/* Fails, asking for --fields, where the rows can be read two ways. */
struct roles roles_infer(const struct sample *sample, const struct header *header,
                         const struct source *source);

/* The roles as --fields would give them. */
void text_add_roles(struct text *text, struct roles roles);
