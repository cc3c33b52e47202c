/* How to read the rows of an edge list. Decided once, from a sample and the user's options. */
#pragma once

#include "layout/header.h"

#include <strings.h>

#define NO_COLUMN SIZE_MAX

enum id_kind { IDS_INFERRED, IDS_NAMES, IDS_INTEGERS };

struct roles {
    size_t u, v, time;
};

static inline size_t last_role(struct roles roles)
{
    return MAX(MAX(roles.u, roles.v), roles.time == NO_COLUMN ? 0 : roles.time);
}

struct read_options {
    bool roles_given;
    struct roles roles;
    enum choice header;
    enum id_kind ids;
    bool directed;
    bool keep_times; /* in the graph; then a file that has none is refused */
};

struct matrix_size {
    uint64_t rows, columns, entries;
};

struct layout {
    struct dialect dialect;
    struct roles roles;
    size_t width;
    bool names;             /* any text is an id; otherwise only integers are */
    bool hashtags;          /* a line that starts with a glued # or % is an edge */
    bool minus_one_is_id;   /* and does not announce the other end */
    bool quotes_everything; /* so quotes do not make -1 a name */
    bool strict_width;      /* more fields than `width` would mean a name with a blank in it */
    bool may_lack_v;        /* with other fields after the gap */
    bool ticks;             /* times are integers too large for a double */
    bool bipartite;
    bool matrix;
    struct matrix_size size;
    struct text header_u, header_v; /* to know a repeated header by */
};

/* Leaves the source at the first row of data. Times are dropped unless `wants_time`. */
struct layout layout_decide(struct source *source, const struct read_options *options,
                            bool wants_time);
void layout_free(struct layout *layout);

static inline bool same_word(struct span word, const struct text *other)
{
    return word.length == other->length &&
           (!word.length || strncasecmp(word.start, other->bytes, word.length) == 0);
}

/* Files that were joined each bring their header. */
static inline bool repeats_header(const struct layout *layout, struct span u, struct span v)
{
    return layout->header_v.length && same_word(v, &layout->header_v) &&
           (same_word(u, &layout->header_u) || (u.length && is_comment_mark(*u.start) &&
                                                same_word(span_from(u, 1), &layout->header_u)));
}
