/* The first rows of a file, from which its layout is decided. */
#pragma once

#include "text/source.h"

enum { SAMPLE_ROWS = 4096, SAMPLE_FIELDS = 64 };

struct sample_row {
    struct row row;
    uint64_t line;
    size_t first_field, field_count;
};

struct sample {
    struct dialect dialect;
    struct span text;
    struct sample_row *rows; /* neither blank nor comments */
    size_t count;
    size_t first;                          /* of the data: titles and the header come before */
    size_t width;                          /* that most rows have */
    struct span top_comment, last_comment; /* before the first row */
    struct field *fields;
};

/* Also chooses the separator. Fails if the input has no rows. Valid until the source moves on. */
struct sample sample_take(struct source *source, bool hashtags);
void sample_free(struct sample *sample);

/* Empty if the row has no such field. */
struct field sample_field(const struct sample *sample, size_t row, size_t column);

/* Moves the source to the row `first`. With no row before that, comments stay to be read. */
void sample_skip_to_data(const struct sample *sample, struct source *source);

/* What a column of the data holds. Missing values are not counted. */
struct column {
    size_t filled, integers, numbers, dates, epochs; /* integers and epochs are numbers too */
    double min, max;
    bool rising, falling; /* never otherwise */
    bool counting;        /* 0, 1, 2... or 1, 2, 3... */
};

struct column sample_column(const struct sample *sample, size_t column);

static inline bool nearly_all(size_t part, size_t whole)
{
    return part > 0 && part >= whole - whole / 16;
}

/* The number of different texts that both columns have; of one column, give it twice. */
size_t sample_shared(const struct sample *sample, size_t one, size_t other);
