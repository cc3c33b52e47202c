/* Checks that two columns can be the ends of edges at all. Each fails with a question if not. */
#pragma once

#include "layout/evidence.h"

/* An end is no date or fraction. */
void check_sense(struct evidence evidence, struct roles roles);

/* Fails because the first field never recurs. `reading` is offered if it has ends. */
_Noreturn void ask_about_nodes(struct evidence evidence, struct roles reading);

/* The rows are no table of nodes. `named` if the header has a pair of names for these ends. */
void check_not_nodes(struct evidence evidence, struct roles pair, bool named);
void check_not_labels(struct evidence evidence, struct roles roles);

/* The rows are not the cells of a matrix. */
void check_not_melted(struct evidence evidence, struct roles ends);
