#include "table/table_slices.h"

#include "base/memory.h"

#include <math.h>

static bool changes(const struct table_data *table, size_t row, size_t column)
{
    return !table_rows_agree(table, row, row - 1, column);
}

static bool changes_label(const struct table_data *table, size_t row)
{
    for (size_t column = 0; column < table->columns; column++)
        if ((table->roles[column] == LABEL_ROLE ||
             (table->roles[column] == SLICE_ROLE && column != table->slice)) &&
            changes(table, row, column))
            return true;
    return false;
}

static size_t first_key(const struct table_data *table)
{
    size_t column = 0;
    while (column < table->columns && table->roles[column] != KEY_ROLE)
        column++;
    return column;
}

/* Whether the rows start again under the same slice key. */
static bool starts_again(const struct table_data *table, size_t first, size_t row, size_t key)
{
    if (key == table->columns)
        return !KINDS[table->kind].keys;
    if (!table_holds_text(table, key))
        return table_value(table, row, key) <= table_value(table, row - 1, key);
    for (; key < table->columns; key++)
        if (table->roles[key] == KEY_ROLE && !table_rows_agree(table, row, first, key))
            return false;
    return true;
}

size_t table_slices(const struct table_data *table, struct table_slice **slices)
{
    size_t count = 0, key = first_key(table), at = table->slice;
    bool sliced = at < table->columns;
    *slices = NULL;
    for (size_t row = 0; row < table->rows; row++) {
        struct table_slice slice = {row, row + 1, .closes_run = true};
        slice.opens_run = !row || table->row_facts[row].starts_run || changes_label(table, row);
        struct table_slice *before = row ? &(*slices)[count - 1] : NULL;
        if (!slice.opens_run && sliced && changes(table, row, at)) {
            slice.opens_run = table_value(table, row, at) < table_value(table, row - 1, at);
        } else if (!slice.opens_run && sliced && starts_again(table, before->first, row, key)) {
            slice.repeats = !before->opens_run && !before->repeats;
            slice.opens_run = !slice.repeats;
        } else if (!slice.opens_run) {
            before->end++;
            continue;
        }
        if (before)
            before->closes_run = slice.opens_run;
        APPEND(*slices, count, slice);
    }
    return count;
}

/* Tables have seven digits, and awk leaves six. */
static bool disagrees(const struct table_data *table, size_t row, size_t column, double share)
{
    return column < table->columns &&
           !(fabs(table_number(table, row, column) - share) <= 1e-5 * share);
}

static double total_of(const struct table_data *table, struct table_slice slice, size_t column)
{
    double total = 0;
    for (size_t row = slice.first; row < slice.end; row++)
        total += table_number(table, row, column);
    return total;
}

void check_whole_histogram(const struct table_data *table, struct table_slice slice)
{
    size_t count = table_find_own(table, "count"), p = table_find_own(table, "p"),
           ccdf = table_find_own(table, "ccdf"), lo = table_find_own(table, "lo"),
           hi = table_find_own(table, "hi"), last = slice.end - 1;
    if (!KINDS[table->kind].amounts || table->averaged)
        return;
    bool cut = disagrees(table, slice.first, ccdf, 1);
    if (count < table->columns) {
        double share = table_number(table, last, count) / total_of(table, slice, count);
        cut |= disagrees(table, last, p, share) || disagrees(table, last, ccdf, share);
        if (MAX(lo, hi) < table->columns)
            cut |= disagrees(
                table, last, table_find_own(table, "density"),
                share / (table_number(table, last, hi) - table_number(table, last, lo) + 1));
    } else if (p < table->columns) {
        cut |= fabs(total_of(table, slice, p) - 1) > 1e-5 ||
               disagrees(table, last, ccdf, table_number(table, last, p));
    }
    if (cut)
        FAIL_AT_ROW(
            table, last,
            "rows are missing, so this is not the whole distribution; give the whole table");
}
