/* Settles which columns are the ends and the time: declared by the header, evident, or asked. */
#pragma once

#include "layout/header.h"
#include "layout/vocabulary.h"

enum { SCALE_VALUES = 10 }; /* the most that a column of ratings or signs has */

struct evidence {
    const struct survey *survey;
    const struct header *header;
};

/*
 * Fails, with the likely readings, where the rows can be read in two ways or in none. If someone
 * has `vouched` for the ids, they may look like dates or fractions.
 */
struct roles roles_infer(struct evidence evidence, bool vouched);

/* Fails if an end is a date or a fraction. */
void check_sense(struct evidence evidence, struct roles roles);

/* The column, other than the ends, that has the best sign of being the time; or NO_COLUMN. */
size_t time_column(struct evidence evidence, struct roles ends);

/* Fails if another column has as good a sign of being the time, unless the lines are in order. */
void check_time_is_alone(struct evidence evidence, struct roles roles);

/* Whether two columns have about as many different values, as the ends of one graph do. */
bool could_be_ends(const struct survey *survey, size_t u, size_t v);

/* The same, and nothing marks either as something else. */
bool is_candidate_pair(struct evidence evidence, size_t u, size_t v);

/* Three columns, of which only the outer two share ids: the middle one is the kind of link. */
bool is_triple(const struct survey *survey);

/* False for any topic if there is no header. */
bool column_names(struct evidence evidence, size_t column, enum topic topic);
