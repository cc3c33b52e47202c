#include "plot/view.h"

#include "base/message.h"
#include "plot/catalogue.h"

static size_t named_column(const struct table_data *table, struct span name)
{
    if (table_find_span(table, name) == table->columns)
        fail_usage("%s: the table has no column '%.*s'", table->source_name, SHOW(name));
    return table_find_span(table, name);
}

static bool is_numeric(const struct table_data *table, size_t column)
{
    double value;
    for (size_t row = 0; row < table->rows; row++)
        if (!table_try_number(table, row, column, &value))
            return false;
    return true;
}

static bool varies(const struct table_data *table, size_t column)
{
    for (size_t row = 1; row < table->rows; row++)
        if (strcmp(table_text(table, row, column), table_text(table, 0, column)) != 0)
            return true;
    return false;
}

/* The labels, `at` and `eta` come before the table proper; after ng-mean, before `runs`. */
static size_t leading_columns(const struct table_data *table, const struct recipe *recipe)
{
    struct span needs = span_of(recipe->needs), first;
    span_next(&needs, ' ', &first);
    if (table_has(table, "runs"))
        return table_find(table, "runs");
    return first.length             ? table_find_span(table, first)
           : table_has(table, "at") ? table_find(table, "at") + 1
                                    : 1;
}

/* For a summary, the last leading column that varies; else the size, if that does. */
static size_t summary_x(const struct table_data *table, size_t leading)
{
    while (leading--)
        if (varies(table, leading))
            return leading;
    return table_has(table, "nodes") && varies(table, table_find(table, "nodes"))
               ? table_find(table, "nodes")
               : table->columns;
}

static void choose_ys(struct view *view, const char *names, size_t leading)
{
    const struct table_data *table = view->table;
    for (struct span rest = names ? span_of(names) : (struct span){0}, name;
         span_next(&rest, ',', &name);) {
        if (view->y_count == MOST_YS)
            fail_usage("-y takes at most %d columns", MOST_YS);
        view->ys[view->y_count++] = named_column(table, name);
    }
    for (size_t column = MIN(leading, table->columns - 1);
         !names && column < table->columns && view->y_count < MOST_YS; column++) {
        struct span name = span_of(table_name(table, column));
        if (column != view->x && !span_is(name, "runs") && !span_ends(name, "_se") &&
            is_numeric(table, column))
            view->ys[view->y_count++] = column;
    }
    if (!view->y_count)
        fail("%s: the table has no column of numbers to draw; give -x and -y", table->source_name);
}

struct view view_of(const struct table_data *table, const struct plot_request *request)
{
    const struct recipe *recipe = recipe_for(table);
    const char *x = request->x ? request->x : recipe->x;
    size_t leading = leading_columns(table, recipe), at = table_find(table, "at");
    struct view view = {.table = table, .scatter = recipe->scatter};
    view.x = !x ? summary_x(table, leading) : *x ? named_column(table, span_of(x)) : table->columns;
    view.x_kind = x && !*x                    ? X_RANKS
                  : view.x == table->columns  ? X_ROWS
                  : is_numeric(table, view.x) ? X_NUMBERS
                                              : X_WORDS;
    view.scatter |= view.x_kind == X_WORDS || view.x_kind == X_ROWS;
    if (view.x_kind == X_ROWS && table->rows == 1)
        view.x_kind = X_MEASURES;
    choose_ys(&view, request->ys ? request->ys : recipe->ys, leading);
    for (size_t column = 0; column < leading; column++) {
        bool along_curve = !recipe->x && (column == at || column == table_find(table, "eta")) &&
                           column + 1 == leading;
        if (column != view.x && !along_curve && varies(table, column))
            view.keys[view.key_count++] = column;
    }
    return view;
}

size_t view_companion(const struct view *view, size_t column, const char *suffix)
{
    struct text name = {0};
    text_printf(&name, "%s%s", table_name(view->table, column), suffix);
    size_t found = table_find(view->table, strcmp(name.bytes, "mean_length_se") == 0 &&
                                                   !table_has(view->table, name.bytes)
                                               ? "se"
                                               : name.bytes);
    text_free(&name);
    return found;
}
