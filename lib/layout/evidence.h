/* What a layout is inferred from: the columns of a sample, and their names if it has a header. */
#pragma once

#include "layout/header.h"

enum { SCALE_VALUES = 10 }; /* the most that a column of ratings or signs has */

struct evidence {
    const struct survey *survey;
    const struct header *header;
};

static const struct roles NO_ROLES = {NO_COLUMN, NO_COLUMN, NO_COLUMN};

static inline const struct column *column_at(struct evidence e, size_t column)
{
    return &e.survey->columns[column];
}

/* False for any topic if there is no header. */
static inline bool column_names(struct evidence e, size_t column, enum topic topic)
{
    return column < e.header->width && names(topic, e.header->names[column].text);
}

static inline enum naming naming_of_pair(struct evidence e, struct roles pair)
{
    return pair_names_of(e.header->names[pair.u].text, e.header->names[pair.v].text).naming;
}

/* How many different ids occur at both ends. */
static inline size_t shared(struct evidence e, struct roles pair)
{
    return e.survey->columns[pair.u].shared[pair.v];
}
