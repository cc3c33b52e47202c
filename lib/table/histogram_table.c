#include "table/histogram_table.h"

#include "base/memory.h"
#include "base/message.h"
#include "table/table_slices.h"

static bool is_carried(const struct table_data *table, size_t column)
{
    return table->roles[column] == LABEL_ROLE || table->roles[column] == SLICE_ROLE;
}

/* `count` is the number of columns if each row is one node. */
static struct distribution read_slice(const struct table_data *table, struct table_slice slice,
                                      size_t value, size_t count)
{
    struct distribution distribution = {0};
    for (size_t row = slice.first; row < slice.end; row++)
        distribution_add(&distribution, (double)table_count(table, row, value),
                         count < table->columns ? table_count(table, row, count) : 1);
    check_whole_histogram(table, slice);
    distribution_sort(&distribution);
    return distribution;
}

static void leave_out_giant(struct distribution *sizes)
{
    if (sizes->size && !--sizes->tallies[sizes->size - 1].count)
        sizes->size--;
}

/* Without ccdf a cut cannot be seen, but a table that ends in no single giant was likely cut. */
static void doubt_last_size(const struct table_data *table, size_t count)
{
    if (table_find_own(table, "ccdf") == table->columns &&
        table_value(table, table->rows - 1, count) > 1)
        warn_user("%s: the last row is no single giant, and with no column ccdf a cut table looks "
                  "like a whole one; if it was cut, the fit is wrong",
                  table->source_name);
}

const char *read_histogram_table(struct source *source, struct observations *observations)
{
    struct table_data table = table_read(source);
    if (table.kind == DEGREE_BINS_TABLE)
        fail("%s: a log-binned table is not the whole distribution; leave out --log-bin",
             table.source_name);
    const char *quantity = table.kind == SIZES_TABLE ? "size" : "degree";
    size_t value = table_need(&table, quantity, "ng-degdist, or ng-components --sizes");
    size_t count = table_find_own(&table, "node") < table.columns
                       ? table.columns
                       : table_need(&table, "count", "ng-degdist with all its columns");
    struct text *names = &observations->key_names;
    for (size_t column = 0; column < table.columns; column++)
        if (is_carried(&table, column))
            text_printf(names, "%s%s", names->length ? " " : "", table_name(&table, column));
    struct table_slice *slices;
    size_t slice_count = table_slices(&table, &slices);
    for (const struct table_slice *slice = slices; slice < slices + slice_count; slice++) {
        struct group group = {.distribution = read_slice(&table, *slice, value, count)};
        if (table.kind == SIZES_TABLE)
            leave_out_giant(&group.distribution);
        for (size_t column = 0; column < table.columns; column++)
            if (is_carried(&table, column))
                text_printf(&group.keys, "%s\t", table_text(&table, slice->first, column));
        APPEND(observations->groups, observations->count, group);
    }
    if (table.kind == SIZES_TABLE)
        doubt_last_size(&table, count);
    release(slices);
    table_data_free(&table);
    return quantity;
}
