#include "io/table_reader.h"

#include "base/memory.h"
#include "base/message.h"
#include "io/token.h"

#include <ctype.h>
#include <math.h>

static void add_cells(struct table_data *table, size_t line, const struct field *fields)
{
    RESERVE(table->cells, (line + 1) * table->columns);
    for (size_t column = 0; column < table->columns; column++) {
        table->cells[line * table->columns + column] = table->text.length;
        text_add_field(&table->text, fields[column]);
        text_add_byte(&table->text, '\0');
    }
}

static bool same_header(const struct table_data *table, const struct field *fields, size_t width)
{
    for (size_t column = 0; column < MIN(width, table->columns); column++)
        if (!span_is(fields[column].text, table_name(table, column)))
            return false;
    return width == table->columns;
}

static void take_header(struct table_data *table, const struct row_reader *reader,
                        struct field *fields)
{
    size_t width = reader->row.width;
    fields[0].text = span_from(fields[0].text, 1);
    if (table->rows && !same_header(table, fields, width))
        fail_at(reader->source, reader->line,
                "'%.*s' differs from the first header; give tables of one kind",
                SHOW(reader->row.text));
    if (width >= MAX_FIELDS)
        fail_at(reader->source, reader->line, "a table has fewer than %d columns", MAX_FIELDS);
    for (size_t column = 0; column < width && !table->rows; column++)
        if (!fields[column].text.length || span_has_any(fields[column].text, " "))
            fail_at(reader->source, reader->line,
                    "'%.*s' is no header: a column's name is one word, and tabs part the names",
                    SHOW(reader->row.text));
    if (!table->rows) {
        table->columns = width;
        add_cells(table, 0, fields);
    }
}

void table_read_more(struct table_data *table, struct source *source)
{
    struct row_reader reader = {.source = source, .dialect = {'\t', true}};
    struct field fields[MAX_FIELDS];
    size_t rows_before = table->rows;
    bool starts_run = true;
    table->source_name = source->name;
    while (next_row(&reader, fields, table->rows ? table->columns : MAX_FIELDS)) {
        struct span first = fields[0].text;
        if (reader.row.comment)
            continue;
        if (!fields[0].quoted && first.length > 1 && *first.start == '#' &&
            isalpha((unsigned char)first.start[1])) {
            take_header(table, &reader, fields);
            starts_run = true;
            continue;
        }
        if (!table->columns)
            fail_at(source, reader.line,
                    "'%.*s' is not the header of a table, such as #degree<TAB>count; give the "
                    "output of a measuring tool, without -H",
                    SHOW(reader.row.text));
        if (reader.row.width != table->columns)
            fail_at(source, reader.line,
                    "'%.*s' has %zu fields under a header of %zu; is the table cut short?",
                    SHOW(reader.row.text), reader.row.width, table->columns);
        add_cells(table, table->rows + 1, fields);
        APPEND(table->row_facts, table->rows, (struct table_row){reader.line, starts_run});
        starts_run = false;
    }
    if (table->rows == rows_before)
        fail("%s: no data: the input has no rows", source->name);
    source_close(source);
}

struct table_data table_read(struct source *source)
{
    struct table_data table = {0};
    table_read_more(&table, source);
    return table;
}

void table_data_free(struct table_data *table)
{
    text_free(&table->text);
    release(table->cells);
    release(table->row_facts);
}

size_t table_find_span(const struct table_data *table, struct span name)
{
    size_t column = 0;
    while (column < table->columns && !span_is(name, table_name(table, column)))
        column++;
    return column;
}

size_t table_need(const struct table_data *table, const char *name, const char *maker)
{
    if (!table_has(table, name))
        fail("%s: the table has no column '%s'; give one from %s", table->source_name, name, maker);
    return table_find(table, name);
}

bool table_try_number(const struct table_data *table, size_t row, size_t column, double *value)
{
    struct span text = span_of(table_text(table, row, column));
    *value = NAN;
    return span_is(text, "nan") || parse_real(text, value);
}

double table_number(const struct table_data *table, size_t row, size_t column)
{
    double value;
    if (!table_try_number(table, row, column, &value))
        FAIL_AT_ROW(table, row, "%s is '%.60s', which is not a number", table_name(table, column),
                    table_text(table, row, column));
    return value;
}

uint64_t table_count(const struct table_data *table, size_t row, size_t column)
{
    double value = table_number(table, row, column);
    if (!(value >= 0 && value < 0x1p53 && value == floor(value)))
        FAIL_AT_ROW(table, row, "%s is '%.60s', which is not a count; give the table of one run",
                    table_name(table, column), table_text(table, row, column));
    return (uint64_t)value;
}
