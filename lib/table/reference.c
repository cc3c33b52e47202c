#include "table/reference.h"

#include "base/message.h"

/* A label that is the same in all its rows, such as graph=real, only names the table. */
static void choose_columns(struct reference *reference, const struct grouping *groups)
{
    const struct table_data *table = reference->rows.table, *runs = groups->table;
    for (size_t i = 0; i < groups->count; i++) {
        const char *name = table_name(runs, groups->columns[i]);
        enum column_role role = runs->roles[groups->columns[i]];
        size_t column = table_find(table, name);
        if (column == table->columns && (role == KEY_ROLE || role == SLICE_ROLE))
            fail("%s: there is no column '%s'; measure it with the same options as the runs",
                 table->source_name, name);
        if (column == table->columns || (role == LABEL_ROLE && !table_varies(table, column)))
            continue;
        reference->counterparts[reference->rows.count] = groups->columns[i];
        reference->rows.columns[reference->rows.count++] = column;
    }
}

void reference_open(struct reference *reference, const struct table_data *table,
                    const struct grouping *groups, bool bins)
{
    const struct grouping *rows = &reference->rows;
    *reference = (struct reference){.rows = {table}, .bins = bins};
    if (table->whole && groups->table->whole && table->kind != groups->table->kind)
        fail("%s: the table is from %s, and the runs are from %s; measure both alike",
             table->source_name, KINDS[table->kind].maker, KINDS[groups->table->kind].maker);
    choose_columns(reference, groups);
    grouping_sort(&reference->rows);
    for (size_t place = 0; place < table->rows; place++) {
        if (grouping_end(rows, place, rows->count) > place + 1)
            FAIL_AT_ROW(table, grouped_row(rows, place + 1),
                        "a second row for the same group; --against takes the table of one run, "
                        "measured with the same options as the others");
        if (grouped_row(rows, place) == grouped_slice(rows, place)->first)
            check_whole_histogram(table, *grouped_slice(rows, place));
    }
}

struct wanted {
    struct sort_value values[MAX_FIELDS];
    bool is_id[MAX_FIELDS], repeats;
};

static int compare_row(const struct grouping *rows, size_t place, const struct wanted *wanted,
                       size_t count)
{
    int order = 0;
    for (size_t i = 0; i < count && !order; i++) {
        order = compare_sort_values(sort_value_of(rows->table, grouped_row(rows, place),
                                                  rows->columns[i], wanted->is_id[i]),
                                    wanted->values[i]);
        if (!order && rows->columns[i] == rows->table->slice)
            order = grouped_slice(rows, place)->repeats - wanted->repeats;
    }
    return order;
}

static struct reference_row search(const struct reference *reference, const struct wanted *wanted)
{
    const struct grouping *rows = &reference->rows;
    size_t low = 0, total = rows->table->rows;
    for (size_t high = total; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_row(rows, middle, wanted, rows->count) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < total && compare_row(rows, low, wanted, rows->count) == 0)
        return (struct reference_row){SAME_ROW, grouped_row(rows, low)};
    if (reference->bins && low < total && compare_row(rows, low, wanted, rows->count - 1) == 0)
        return (struct reference_row){NEXT_BIN, grouped_row(rows, low)};
    if (reference->bins && low && compare_row(rows, low - 1, wanted, rows->count - 1) == 0)
        return (struct reference_row){PAST_LAST_BIN, grouped_row(rows, low - 1)};
    return (struct reference_row){NO_ROW};
}

struct reference_row reference_find(const struct reference *reference,
                                    const struct grouping *groups, size_t place)
{
    const struct grouping *rows = &reference->rows;
    const struct table_slice *slice = grouped_slice(groups, place);
    struct wanted wanted;
    double *size = NULL;
    wanted.repeats = slice->repeats;
    for (size_t i = 0; i < rows->count; i++) {
        wanted.is_id[i] = table_holds_text(rows->table, rows->columns[i]);
        wanted.values[i] = sort_value_of(groups->table, grouped_row(groups, place),
                                         reference->counterparts[i], wanted.is_id[i]);
        if (rows->columns[i] == rows->table->slice &&
            strcmp(table_name(rows->table, rows->columns[i]), "at") == 0)
            size = &wanted.values[i].number;
    }
    struct reference_row found = search(reference, &wanted);
    /* The runs' last row may be one node off the network's. */
    double runs_size = size ? *size : 0;
    for (int off = -1; !found.found && size && slice->closes_run && off <= 1; off += 2) {
        *size = runs_size + off;
        found = search(reference, &wanted);
        if (found.found && !rows->slices[rows->slice_of[found.row]].closes_run)
            found.found = NO_ROW;
    }
    return found;
}
