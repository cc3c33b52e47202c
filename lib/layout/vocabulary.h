/* What people call the columns of their files. Case and punctuation do not matter. */
#pragma once

#include "base/text.h"

/* How strongly two fields suggest that they head the two ends of an edge. */
enum end_names {
    NOT_END_NAMES,
    TWIN_WORDS,   /* teamA, teamB: as likely to be two nodes */
    TWIN_COLUMNS, /* node1, node2; u, v: a header, unless the other ids look the same */
    ROLE_WORDS,   /* user, friend */
    DIRECTIONS,   /* source, target; from_id, to_id */
};

enum end_names end_names_of(struct span first, struct span second);

/* Whether they are DIRECTIONS, and in this order. */
bool names_direction(struct span from, struct span to);

/* Whether two names differ only in a final number, or else in their last letter. Numbers are kin.
 */
bool same_family(struct span one, struct span other);

/* A quick test that is false only for text that end_names_of() never accepts. */
bool may_name_end(struct span text);

bool names_time(struct span text);
bool names_index(struct span text);
bool names_quantity(struct span text);
bool names_frequency(struct span text);
