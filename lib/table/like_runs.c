#include "table/like_runs.h"

#include "base/message.h"

static void mark_listed(const struct table_data *table, const char *option, const char *list,
                        struct grouping *listed)
{
    for (struct span rest = list ? span_of(list) : (struct span){0}, name;
         span_next(&rest, ',', &name);) {
        size_t column = table_find_span(table, name);
        if (column == table->columns)
            fail_usage("%s: the table has no column '%.*s'", option, SHOW(name));
        if (!grouping_has(listed, column))
            listed->columns[listed->count++] = column;
    }
}

static void move_last(struct grouping *grouping, size_t column)
{
    for (size_t i = 0; i + 1 < grouping->count; i++)
        if (grouping->columns[i] == column) {
            grouping->columns[i] = grouping->columns[i + 1];
            grouping->columns[i + 1] = column;
        }
}

/* A label may be called `at` or `time`, and is then the same all through a run. */
static bool places_rows(const struct table_data *table, size_t column)
{
    return table->roles[column] == KEY_ROLE ||
           (table->roles[column] == SLICE_ROLE && table_varies_in_runs(table, column));
}

static struct grouping choose_columns(const struct table_data *table, const char *by,
                                      const char *over)
{
    struct grouping chosen = {table}, pooled = {table};
    mark_listed(table, "--by", by, &chosen);
    mark_listed(table, "--over", over, &pooled);
    for (size_t column = 0; column < table->columns; column++) {
        const char *name = table_name(table, column);
        enum column_role role = table->roles[column];
        if (grouping_has(&pooled, column) && grouping_has(&chosen, column))
            fail_usage("'%s' is in both --by and --over", name);
        if (grouping_has(&pooled, column) && places_rows(table, column))
            fail_usage("--over: '%s' is no label, but tells a run's rows apart; cut it from the "
                       "table to pool them",
                       name);
        if (!grouping_has(&chosen, column) && !grouping_has(&pooled, column) &&
            (role == KEY_ROLE || role == SLICE_ROLE ||
             (role == LABEL_ROLE && !by && !span_among(span_of(name), RUN_LABELS))))
            chosen.columns[chosen.count++] = column;
    }
    return chosen;
}

/* The key of a histogram, unless the table has no amounts or is grouped by one of its values. */
static size_t bin_column(const struct grouping *grouping)
{
    const struct table_data *table = grouping->table;
    const struct kind *kind = &KINDS[table->kind];
    bool counts = table_find_own(table, "ccdf") < table->columns;
    for (size_t column = 0; column < table->columns; column++) {
        bool is_value = table->roles[column] == VALUE_ROLE;
        if (is_value && grouping_has(grouping, column) && table_varies_in_runs(table, column))
            return table->columns;
        counts |= is_value && is_among(span_of(table_name(table, column)), kind->amounts);
    }
    return counts && kind->keys ? table_find_own(table, kind->keys) : table->columns;
}

bool groups_are_bins(const struct grouping *grouping)
{
    return bin_column(grouping) < grouping->table->columns;
}

static double size_at(const struct table_data *table, const struct table_slice *slice)
{
    return table_value(table, slice->first, table->slice);
}

/* A lone slice counts only if its `at` is its size, and so no label. */
static bool ends_growth(const struct table_data *table, const struct table_slice *slice)
{
    size_t nodes = table_find_own(table, "nodes");
    return slice->closes_run && !slice->repeats &&
           (!slice->opens_run ||
            (nodes < table->columns &&
             table_value(table, slice->first, nodes) == size_at(table, slice)));
}

/*
 * A generator's last event may bring two nodes, so a run can end one node over. The rows must be
 * sorted by their labels and then by their size.
 */
static void align_last_sizes(struct table_data *table, const struct grouping *grouping,
                             size_t labels)
{
    for (size_t first = 0, end; first < table->rows; first = end) {
        const struct table_slice *asked = NULL; /* the latest end of a run that was not moved */
        end = grouping_end(grouping, first, labels);
        for (size_t place = first; place < end; place++) {
            const struct table_slice *slice = grouped_slice(grouping, place);
            if (grouped_row(grouping, place) != slice->first || !ends_growth(table, slice))
                continue;
            if (!asked || size_at(table, slice) != size_at(table, asked) + 1) {
                asked = slice;
            } else if (slice->opens_run || size_at(table, slice - 1) != size_at(table, asked)) {
                for (size_t row = slice->first; row < slice->end; row++)
                    table_copy_cell(table, table->slice, asked->first, row);
            }
        }
    }
}

static bool ends_differ(const struct table_data *table, const struct grouping *grouping)
{
    const struct table_slice *last = &grouping->slices[grouping->slice_of[table->rows - 1]];
    for (const struct table_slice *slice = grouping->slices; slice < last; slice++)
        if (slice->closes_run && size_at(table, slice) != size_at(table, last))
            return true;
    return false;
}

static void align_runs(struct table_data *table, const struct grouping *chosen)
{
    struct grouping by_size = {table};
    for (size_t i = 0; i < chosen->count; i++)
        if (table->roles[chosen->columns[i]] == LABEL_ROLE)
            by_size.columns[by_size.count++] = chosen->columns[i];
    by_size.columns[by_size.count++] = table->slice;
    grouping_sort(&by_size);
    align_last_sizes(table, &by_size, by_size.count - 1);
    grouping_free(&by_size);
}

struct grouping group_like_runs(struct table_data *table, const char *by, const char *over)
{
    struct grouping grouping = choose_columns(table, by, over);
    move_last(&grouping, bin_column(&grouping));
    grouping_sort(&grouping);
    if (grouping_has(&grouping, table->slice) &&
        strcmp(table_name(table, table->slice), "at") == 0 && ends_differ(table, &grouping)) {
        grouping_free(&grouping);
        align_runs(table, &grouping);
        grouping_sort(&grouping);
    }
    return grouping;
}
