/* What people call the columns of their files. Case and punctuation do not matter. */
#pragma once

#include "base/text.h"

/* How two fields suggest that they head the two ends of an edge, from the weakest way up. */
enum naming {
    NO_PAIR,
    TWIN_WORDS,   /* teamA, teamB: as likely to be two nodes */
    TWIN_COLUMNS, /* node1, node2; u, v: a header, unless the other ids look the same */
    ROLE_WORDS,   /* user, movie */
    DIRECTIONS,   /* source, target; start station, end station */
};

static inline bool are_twins(enum naming naming)
{
    return naming == TWIN_WORDS || naming == TWIN_COLUMNS;
}

/* What a pair is about, from the vaguest up: source_type, source_name, source_id, source. */
enum subject { OF_ANYTHING, OF_NAMES, OF_IDS, OF_NODES };

struct pair_names {
    enum naming naming;
    enum subject subject;
    bool reversed; /* target, source */
};

struct pair_names pair_names_of(struct span first, struct span second);

/* A quick test that is false only for text that is in no pair. */
bool may_name_end(struct span text);

/* Whether two names differ only in a final number, or else in their last letter, or are numbers. */
bool same_family(struct span one, struct span other);

/* Whether the heads of two ends show that both are nodes of one kind, as user and friend do. */
bool names_one_kind(struct span first, struct span second);

enum topic { TIME, INDEX, ID, LABEL, THING, NODE, QUANTITY, FREQUENCY };

bool names(enum topic topic, struct span text);
