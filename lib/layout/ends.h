/* Settles which columns are the ends: declared by the header, evident, or asked. */
#pragma once

#include "layout/evidence.h"

/*
 * Fails, with the likely readings, where the rows can be read in two ways or in none. If someone
 * has `vouched` for the ids, they may look like dates or fractions.
 */
struct roles roles_infer(struct evidence evidence, bool vouched);

/* Whether two columns have about as many different values, as the ends of one graph do. */
bool could_be_ends(const struct survey *survey, size_t u, size_t v);

/* The same, and nothing marks either as something else. */
bool is_candidate_pair(struct evidence evidence, size_t u, size_t v);

/* Three columns, of which only the outer two share ids: the middle one is the kind of link. */
bool is_triple(const struct survey *survey);
