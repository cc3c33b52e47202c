#include "table/growth_table.h"

#include "base/memory.h"

#include <math.h>

struct event_counts *growth_marks(const struct table_data *table)
{
    struct event_counts *marks = allocate(table->rows, sizeof *marks);
    for (enum event_type type = 0; type < EVENT_TYPES; type++) {
        size_t column = table_need(table, (char[]){event_letter(type), '\0'}, "ng-classify");
        for (size_t row = 0; row < table->rows; row++) {
            marks[row].of[type] = table_count(table, row, column);
            if (row &&
                (table->row_facts[row].starts_run || marks[row].of[type] < marks[row - 1].of[type]))
                FAIL_AT_ROW(table, row,
                            "the counts start again or fall; give the table of one run");
        }
    }
    return marks;
}

static double named_number(const struct table_data *table, size_t row, const char *name)
{
    return table_number_or_nan(table, row, table_find_own(table, name));
}

static struct arrivals arrivals_at(const struct table_data *table, size_t row, double nodes)
{
    struct arrivals arrivals = {named_number(table, row, "Z"), named_number(table, row, "R")};
    if (isnan(arrivals.alone)) /* fmax() turns nan into 0 */
        arrivals.alone = fmax(nodes - named_number(table, row, "I") - 2 * arrivals.pairs, 0);
    /* The means of an ensemble are rounded. */
    if (arrivals.alone < 0 || arrivals.pairs < 0 ||
        arrivals.alone + 2 * fmax(arrivals.pairs, 0) > nodes * (1 + 1e-5))
        FAIL_AT_ROW(table, row, "Z and R do not agree with the nodes");
    return arrivals;
}

struct growth_record growth_record(const struct table_data *table, size_t first)
{
    size_t nodes = table_need(table, "nodes", "ng-classify"),
           degree = table_need(table, "mean_degree", "ng-classify");
    struct growth_record record = {0};
    for (size_t row = first;
         row < table->rows && (row == first || !table->row_facts[row].starts_run); row++) {
        struct growth_point point = {table_number(table, row, nodes),
                                     table_number(table, row, degree)};
        bool is_empty = point.nodes == 0 && !record.count;
        if (!is_empty &&
            !(point.nodes >= (record.count ? record.points[record.count - 1].nodes : 1) &&
              point.mean_degree >= 0))
            FAIL_AT_ROW(
                table, row,
                "the nodes fall, or a number is missing; give each run under its own header");
        growth_record_add(&record, point, arrivals_at(table, row, point.nodes));
    }
    return record;
}
