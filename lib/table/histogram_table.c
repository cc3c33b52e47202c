#include "table/histogram_table.h"

#include "base/memory.h"
#include "base/message.h"
#include "table/table_reader.h"

#include <math.h>

struct histogram_columns {
    size_t keys;                  /* so many come first */
    size_t value, count, p, ccdf; /* the number of columns for one that is absent */
    bool sizes;
};

static bool starts_group(const struct table_data *table, size_t row,
                         struct histogram_columns columns)
{
    if (table->row_facts[row].starts_run)
        return true;
    for (size_t key = 0; key < columns.keys; key++)
        if (strcmp(table_text(table, row, key), table_text(table, row - 1, key)) != 0)
            return true;
    /* The last snapshot can have the size of the one before. */
    return table_has(table, "at") && columns.count < table->columns &&
           table_count(table, row, columns.value) <= table_count(table, row - 1, columns.value);
}

static bool disagrees(const struct table_data *table, size_t row, size_t column, double share)
{
    return column < table->columns &&
           !(fabs(table_number(table, row, column) - share) <= 1e-5 * share);
}

static struct distribution read_group(const struct table_data *table, size_t first, size_t end,
                                      struct histogram_columns columns)
{
    struct distribution distribution = {0};
    uint64_t total = 0, count = 0;
    for (size_t row = first; row < end; row++) {
        total += count =
            columns.count < table->columns ? table_count(table, row, columns.count) : 1;
        distribution_add(&distribution, (double)table_count(table, row, columns.value), count);
    }
    double last_share = (double)count / (double)total;
    if (disagrees(table, first, columns.ccdf, 1) ||
        disagrees(table, end - 1, columns.p, last_share) ||
        disagrees(table, end - 1, columns.ccdf, last_share))
        FAIL_AT_ROW(table, end - 1,
                    "rows are missing, so this is not the whole distribution; give the whole "
                    "table, and --xmin or --xmax to fit a part");
    distribution_sort(&distribution);
    if (columns.sizes && distribution.size && !--distribution.tallies[distribution.size - 1].count)
        distribution.size--;
    return distribution;
}

void read_histogram_table(struct source *source, struct observations *observations)
{
    struct table_data table = table_read(source);
    if (table_has(&table, "lo") || table_has(&table, "density"))
        fail("%s: a log-binned table is not the whole distribution; leave out --log-bin",
             table.source_name);
    struct histogram_columns columns = {.count = table_find(&table, "count"),
                                        .p = table_find(&table, "p"),
                                        .ccdf = table_find(&table, "ccdf")};
    columns.sizes =
        table_has(&table, "size") && table_has(&table, "count") && !table_has(&table, "degree");
    columns.value = table_need(&table, columns.sizes ? "size" : "degree",
                               "ng-degdist, or ng-components --sizes");
    if (!table_has(&table, "node"))
        table_need(&table, "count", "ng-degdist with all its columns");
    columns.keys = MIN(MIN(MIN(columns.value, columns.count), MIN(columns.p, columns.ccdf)),
                       table_find(&table, "node"));
    for (size_t key = 0; key < columns.keys; key++)
        text_printf(&observations->key_names, "%s%s", key ? " " : "", table_name(&table, key));
    for (size_t first = 0, end = 1; first < table.rows; first = end++) {
        while (end < table.rows && !starts_group(&table, end, columns))
            end++;
        struct group group = {.distribution = read_group(&table, first, end, columns)};
        for (size_t key = 0; key < columns.keys; key++)
            text_printf(&group.keys, "%s\t", table_text(&table, first, key));
        APPEND(observations->groups, observations->count, group);
    }
    table_data_free(&table);
}
