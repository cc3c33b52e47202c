/* Finds the titles and the header above the data in a sample. */
#pragma once

#include "layout/sample.h"

enum choice { INFER, YES, NO };

struct header {
    struct field names[SAMPLE_FIELDS]; /* by column of the data; they point into the sample */
    size_t width;                      /* 0 if there is none */
    bool guessed; /* nothing in its words marks it, so the user should hear of it */
    bool has_ends;
    size_t u, v;
};

/* Sets the sample's first row of data. Fails if a row could be a header or an edge. */
struct header header_find(struct sample *sample, const struct source *source, enum choice choice);

/* A row or a comment taken as a header, with no question of whether it is one. */
struct header header_of_row(const struct sample *sample, size_t row);
struct header header_of_comment(struct span comment, char separator);

/* Whether the sample is of a table as the tools write them. */
bool sample_is_table(const struct sample *sample);
bool source_is_table(struct source *source);

/* Whether the row quotes a name that would otherwise pass for something else, as ng does. */
bool row_protects_name(const struct sample *sample, size_t row);

/* Whether most rows from `first` on have integers, or gaps, in both columns. */
bool mostly_integers(const struct sample *sample, size_t first, size_t u, size_t v);
