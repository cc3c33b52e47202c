/* Reads a whole table, whose columns are then found by name. */
#pragma once

#include "text/source.h"

struct table_data {
    const char *source_name;
    size_t columns, rows;
    struct text text; /* the names, and then every cell, each ending in NUL */
    size_t *cells;    /* their places in it */
    double *numbers;  /* of the same cells; nan for words */
    struct table_row {
        uint64_t line;
        bool starts_run; /* it is the first under a header */
    } * row_facts;
};

/* Closes the source. Fails if it is no table, or has no rows, or its headers differ. */
struct table_data table_read(struct source *source);
void table_read_more(struct table_data *table, struct source *source);
void table_data_free(struct table_data *table);

static inline const char *table_name(const struct table_data *table, size_t column)
{
    return table->text.bytes + table->cells[column];
}

static inline const char *table_text(const struct table_data *table, size_t row, size_t column)
{
    return table_name(table, (row + 1) * table->columns + column);
}

/* nan for a word. */
static inline double table_value(const struct table_data *table, size_t row, size_t column)
{
    return table->numbers[(row + 1) * table->columns + column];
}

/* The number of columns if there is none of that name. */
size_t table_find_span(const struct table_data *table, struct span name);

static inline size_t table_find(const struct table_data *table, const char *name)
{
    return table_find_span(table, span_of(name));
}

static inline bool table_has(const struct table_data *table, const char *name)
{
    return table_find(table, name) < table->columns;
}

/* Fails if there is none; `maker` is the tool whose table was expected. */
size_t table_need(const struct table_data *table, const char *name, const char *maker);

/* Whether the cell is a number or nan. */
bool table_try_number(const struct table_data *table, size_t row, size_t column, double *value);

/* Both fail, naming the line, on anything else. */
double table_number(const struct table_data *table, size_t row, size_t column);
uint64_t table_count(const struct table_data *table, size_t row, size_t column);

#define FAIL_AT_ROW(table, row, ...)                                                               \
    fail_at(&(struct source){.name = (table)->source_name}, (table)->row_facts[row].line,          \
            __VA_ARGS__)
