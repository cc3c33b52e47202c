/* Writes tables: tab-separated under a header whose first name is glued to #, or as CSV. */
#pragma once

#include "stream/labels.h"
#include "table/kinds.h"
#include "text/fields.h"

/* What the user asked of every table. */
struct table_style {
    const char *columns; /* comma-separated; NULL for all */
    const char *labels;  /* name=value,... or NULL */
    bool headless, csv;
};

struct cell {
    enum { CELL_COUNT, CELL_REAL, CELL_EXACT, CELL_TEXT, CELL_ID, CELL_NODE } kind;
    union {
        uint64_t count;
        double real;
        struct span text;
        struct {
            const struct labels *labels;
            uint32_t node;
        };
    };
};

#define COUNT(value) ((struct cell){CELL_COUNT, .count = (value)})
#define REAL(value) ((struct cell){CELL_REAL, .real = (double)(value)})
/* A number that may be given back as an option, so no digit is dropped. */
#define EXACT(value) ((struct cell){CELL_EXACT, .real = (value)})
#define TEXT(span) ((struct cell){CELL_TEXT, .text = (span)})
/* A name, which is quoted as it would be in a stream. */
#define ID(span) ((struct cell){CELL_ID, .text = (span)})
#define NODE(names, number) ((struct cell){CELL_NODE, .labels = (names), .node = (number)})

struct table;

/*
 * `keys` are blank-separated names, which come first and hold for many rows. `extras` is a set of
 * enum table_extra. A style that names a column that is not there is bad usage.
 */
struct table *table_open(const struct table_style *style, const char *keys, const struct kind *kind,
                         unsigned extras);
void table_close(struct table *table);

/* Whether a column of the kind will be written, and so has to be computed. */
bool table_shows(const struct table *table, const char *name);

/* Sets the keys of the rows to come: tab-separated text. */
void table_set_keys(struct table *table, struct span values);

/* `cells` has one for each of the kind's columns and extras, up to the last that the table has. */
void table_row(struct table *table, const struct cell *cells);
#define TABLE_ROW(table, ...) table_row(table, (struct cell[]){__VA_ARGS__})

/* Writes many rows on all cores. */
typedef void row_filler(const void *context, size_t row, struct cell *cells);
void table_rows(struct table *table, size_t count, row_filler *fill, const void *context);
