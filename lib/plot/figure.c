#include "plot/figure.h"

#include "base/memory.h"
#include "base/message.h"
#include "plot/catalogue.h"
#include "plot/view.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_GROUPS = 100, MOST_CATEGORIES = 100 };

static const double WIDE_RANGE = 20;

struct drafting {
    struct figure figure;
    struct text *group_names;
    size_t group_count;
    bool several_files;
};

/* Returns the place of `name` in the list, which takes it over if it is new. */
static size_t intern(struct text **list, size_t *count, struct text name, size_t most)
{
    for (size_t i = *count; i-- > 0;)
        if (span_equal(text_span(&(*list)[i]), text_span(&name))) {
            text_free(&name);
            return i;
        }
    if (*count == most)
        fail("the figure would have more than %zu series or categories; average them with ng-mean",
             most);
    APPEND(*list, *count, name);
    return *count - 1;
}

static void add_part(struct text *name, struct span part)
{
    text_printf(name, "%s%.*s", name->length && part.length ? ", " : "", (int)part.length,
                part.start);
}

static struct span file_stem(const char *path)
{
    struct span name = span_of(strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    name.length -= span_ends(name, ".gz") ? 3 : 0;
    name.length -= span_ends(name, ".tsv") || span_ends(name, ".txt") ? 4 : 0;
    return name;
}

static size_t group_of(struct drafting *draft, const struct view *view, size_t row)
{
    struct text name = {0};
    add_part(&name, draft->several_files ? file_stem(view->table->source_name) : span_of(""));
    for (const size_t *key = view->keys; key < view->keys + view->key_count; key++) {
        const char *column = table_name(view->table, *key),
                   *value = table_text(view->table, row, *key), *comma = name.length ? ", " : "";
        double number;
        if (strcmp(column, "at") == 0)
            text_printf(&name, "%s%s nodes", comma, value);
        else if (table_try_number(view->table, row, *key, &number))
            text_printf(&name, "%s%s = %s", comma, column, value);
        else
            text_printf(&name, "%s%s", comma, value);
    }
    return intern(&draft->group_names, &draft->group_count, name, MOST_GROUPS);
}

static struct series *series_for(struct drafting *draft, const struct view *view, size_t group,
                                 size_t y, enum stroke stroke)
{
    struct figure *figure = &draft->figure;
    y = view->x_kind == X_MEASURES ? 0 : y;
    for (struct series *s = figure->series + figure->series_count; s-- > figure->series;)
        if (s->group == group && s->column == y && s->stroke == stroke)
            return s;
    struct series series = {.stroke = stroke, .group = group, .column = y};
    bool fitted = table_has(view->table, "fit") && view->y_count == 2;
    add_part(&series.name, text_span(&draft->group_names[group]));
    if (stroke == BAND)
        add_part(&series.name, span_of("range of the good fits"));
    else if (fitted && series.name.length)
        series.name.length *= stroke != LINE;
    else if (view->y_count > 1 && view->x_kind != X_MEASURES)
        add_part(&series.name, span_of(fitted && stroke != LINE
                                           ? "data"
                                           : column_words(table_name(view->table, view->ys[y]))));
    APPEND(figure->series, figure->series_count, series);
    return &figure->series[figure->series_count - 1];
}

static double x_of(struct drafting *draft, const struct view *view, size_t row, size_t column)
{
    struct text word = {0};
    if (view->x_kind != X_WORDS && view->x_kind != X_MEASURES)
        return view->x_kind == X_NUMBERS ? table_number(view->table, row, view->x)
                                         : (double)row + 1;
    text_printf(&word, "%s",
                view->x_kind == X_WORDS ? table_text(view->table, row, view->x)
                                        : column_words(table_name(view->table, column)));
    return 1 + (double)intern(&draft->figure.categories, &draft->figure.category_count, word,
                              MOST_CATEGORIES);
}

static double number_or_nan(const struct view *view, size_t row, size_t column)
{
    return column < view->table->columns ? table_number(view->table, row, column) : NAN;
}

static void add_point(struct series *series, struct point point)
{
    point.detached = series->count && point.x < series->points[series->count - 1].x;
    if (!isnan(point.x) && !isnan(point.y))
        APPEND(series->points, series->count, point);
}

static void add_column(struct drafting *draft, const struct view *view, size_t y)
{
    size_t column = view->ys[y], se = view_companion(view, column, "_se");
    size_t lo = view_companion(view, column, "_lo"), hi = view_companion(view, column, "_hi");
    enum stroke stroke = strcmp(table_name(view->table, column), "fit") == 0 ? LINE
                         : view->scatter                                     ? POINTS
                                                                             : LINE_AND_POINTS;
    bool banded = MAX(lo, hi) < view->table->columns && !view->scatter && !view->key_count &&
                  !draft->several_files;
    for (size_t row = 0; row < view->table->rows; row++) {
        size_t group = group_of(draft, view, row);
        double x = x_of(draft, view, row, column), value = table_number(view->table, row, column),
               error = number_or_nan(view, row, se);
        if (banded)
            add_point(series_for(draft, view, group, y, BAND),
                      (struct point){x, value, number_or_nan(view, row, lo),
                                     number_or_nan(view, row, hi)});
        error = error > 0 && !banded ? error : NAN;
        add_point(series_for(draft, view, group, y, stroke),
                  (struct point){x, value, value - error, value + error});
    }
}

static int by_falling_y(const void *one, const void *other)
{
    const struct point *a = one, *b = other;
    return a->y != b->y ? (a->y < b->y) - (a->y > b->y) : (a->x > b->x) - (a->x < b->x);
}

/* A table with a row for each node draws the same few points over and over. */
static void thin_out(struct series *series, bool ranked)
{
    size_t kept = 0;
    struct point *points = series->points;
    if (series->count)
        qsort(points, series->count, sizeof *points, by_falling_y);
    for (size_t i = 0; i < series->count; i++) {
        struct point point = {ranked ? (double)i + 1 : points[i].x, points[i].y, NAN, NAN};
        bool level = kept && points[kept - 1].y == point.y;
        kept -= level && (ranked ? kept > 1 && points[kept - 2].y == point.y
                                 : points[kept - 1].x == point.x);
        points[kept++] = point;
    }
    series->count = kept;
}

static void measure_axes(struct figure *figure, bool positive_only)
{
    figure->x.min = figure->y.min = INFINITY;
    figure->x.max = figure->y.max = -INFINITY;
    for (const struct series *s = figure->series; s < figure->series + figure->series_count; s++)
        for (size_t i = 0; i < s->count; i++) {
            struct point p = s->points[i];
            figure->x.min = positive_only && p.x <= 0 ? figure->x.min : MIN(figure->x.min, p.x);
            figure->y.min = positive_only && p.y <= 0 ? figure->y.min : MIN(figure->y.min, p.y);
            figure->x.max = MAX(figure->x.max, p.x);
            figure->y.max = MAX(figure->y.max, p.y);
        }
}

static void drop_what_logs_hide(struct figure *figure)
{
    size_t series_kept = 0;
    for (struct series *s = figure->series; s < figure->series + figure->series_count; s++) {
        size_t kept = 0;
        for (size_t i = 0; i < s->count; i++)
            if ((!figure->x.log || s->points[i].x > 0) && (!figure->y.log || s->points[i].y > 0))
                s->points[kept++] = s->points[i];
        if ((s->count = kept)) {
            figure->series[series_kept++] = *s;
        } else {
            text_free(&s->name);
            release(s->points);
        }
    }
    figure->series_count = series_kept;
}

static void set_axes(struct figure *figure, const struct view *view, enum log_axes log)
{
    const char *x = view->x_kind == X_RANKS      ? ""
                    : view->x_kind == X_ROWS     ? "run"
                    : view->x_kind == X_MEASURES ? " "
                                                 : table_name(view->table, view->x);
    const char *y = table_name(view->table, view->ys[0]);
    bool several = view->y_count > 1 && !table_has(view->table, "fit");
    const char *kind = column_kind(y),
               *last_kind = column_kind(table_name(view->table, view->ys[view->y_count - 1]));
    text_printf(&figure->x.label, "%s", column_words(x));
    text_printf(&figure->y.label, "%s",
                !several                    ? column_words(y)
                : kind && kind == last_kind ? kind
                                            : "value");
    measure_axes(figure, true);
    figure->x.log = log ? log == LOG_X || log == LOG_XY
                        : column_is_wide(x) && figure->x.max >= WIDE_RANGE * figure->x.min;
    figure->y.log = log ? log == LOG_Y || log == LOG_XY
                        : column_is_wide(y) && figure->y.max >= WIDE_RANGE * figure->y.min;
    drop_what_logs_hide(figure);
    measure_axes(figure, false);
}

struct figure figure_of(const struct table_data *tables, size_t count,
                        const struct plot_request *request)
{
    struct drafting draft = {.several_files = count > 1};
    struct view view;
    NEW(draft.figure.series, 1);
    for (size_t i = 0; i < count; i++) {
        view = view_of(&tables[i], request);
        if (recipe_for(&tables[i]) != recipe_for(&tables[0]) && !(request->x && request->ys))
            fail("%s and %s are different kinds of table; give -x and -y", tables[0].source_name,
                 tables[i].source_name);
        size_t first = draft.figure.series_count;
        for (size_t y = 0; y < view.y_count; y++)
            add_column(&draft, &view, y);
        for (; table_has(&tables[i], "node") && first < draft.figure.series_count; first++)
            thin_out(&draft.figure.series[first], view.x_kind == X_RANKS);
        draft.figure.columns =
            MAX(draft.figure.columns, view.x_kind == X_MEASURES ? 1 : view.y_count);
    }
    view = view_of(&tables[0], request);
    set_axes(&draft.figure, &view, request->log);
    if (!draft.figure.series_count)
        fail("%s: nothing to draw: every value is nan, or not positive on a log scale",
             tables[0].source_name);
    draft.figure.groups = draft.group_count;
    while (draft.group_count)
        text_free(&draft.group_names[--draft.group_count]);
    release(draft.group_names);
    return draft.figure;
}

void figure_free(struct figure *figure)
{
    for (struct series *s = figure->series; s < figure->series + figure->series_count; s++) {
        text_free(&s->name);
        release(s->points);
    }
    for (size_t i = 0; i < figure->category_count; i++)
        text_free(&figure->categories[i]);
    text_free(&figure->x.label);
    text_free(&figure->y.label);
    release(figure->series);
    release(figure->categories);
}
