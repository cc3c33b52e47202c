#include "table/ensemble.h"

#include "base/memory.h"
#include "base/message.h"
#include "fit/average.h"
#include "table/like_runs.h"
#include "table/reference.h"

#include <math.h>

/* A histogram leaves out its empty bins, but an average must count them. */
enum treatment { SKIPPED, WORDS, NUMBERS, ZERO_IF_ABSENT, NEXT_IF_ABSENT };

struct ensemble {
    const struct table_data *table;
    struct ensemble_request request;
    struct grouping groups;
    bool bins, is_id[MAX_FIELDS];
    enum treatment treatments[MAX_FIELDS];
    size_t against_columns[MAX_FIELDS]; /* the columns of the --against table; its width for none */
    size_t ccdf;
    struct reference reference;
    struct text names;
    double *values;    /* room for one column */
    size_t *in_sample; /* where each row's ccdf is in the sample of its histogram */
};

/* ng-fitpl's alpha_lo has to make way for the one that --spread adds to alpha. */
static bool is_displaced(const struct ensemble *e, size_t column)
{
    size_t base = table_find_base(e->table, column, "_sd _lo _hi");
    return e->request.spread && base < e->table->columns && e->table->roles[base] == VALUE_ROLE;
}

static enum treatment treatment_of(const struct ensemble *e, size_t column)
{
    const struct table_data *table = e->table;
    struct span name = span_of(table_name(table, column));
    if (grouping_has(&e->groups, column) || table->roles[column] == ERROR_ROLE ||
        span_is(name, "runs") || is_displaced(e, column))
        return SKIPPED;
    if (table_holds_text(table, column) || !table_is_numeric(table, column))
        return WORDS;
    if (!e->bins || table->roles[column] != VALUE_ROLE)
        return NUMBERS;
    return span_is(name, "ccdf")                        ? NEXT_IF_ABSENT
           : is_among(name, KINDS[table->kind].amounts) ? ZERO_IF_ABSENT
                                                        : NUMBERS;
}

static bool is_scored(const struct ensemble *e, size_t column)
{
    return e->request.against && e->against_columns[column] < e->request.against->columns;
}

static void name_columns(struct ensemble *e)
{
    for (size_t i = 0; i < e->groups.count; i++) {
        const char *name = table_name(e->table, e->groups.columns[i]);
        text_printf(&e->names, "%s%s ", strcmp(name, "runs") == 0 ? "label_" : "", name);
    }
    text_printf(&e->names, "runs");
    for (size_t column = 0; column < e->table->columns; column++) {
        const char *name = table_name(e->table, column);
        if (e->treatments[column] >= WORDS)
            text_printf(&e->names, " %s", name);
        if (e->treatments[column] >= NUMBERS)
            text_printf(&e->names, " %s_se", name);
        if (e->treatments[column] >= NUMBERS && e->request.spread)
            text_printf(&e->names, " %s_sd %s_lo %s_hi", name, name, name);
        if (is_scored(e, column))
            text_printf(&e->names, " %s_z", name);
    }
}

static void pair_columns(struct ensemble *e, const struct table_data *against)
{
    bool any = false;
    reference_open(&e->reference, against, &e->groups, e->bins);
    for (size_t column = 0; column < e->table->columns; column++) {
        size_t other = table_find(against, table_name(e->table, column));
        bool comparable = e->treatments[column] >= NUMBERS &&
                          e->table->roles[column] == VALUE_ROLE && other < against->columns &&
                          against->roles[other] == VALUE_ROLE;
        e->against_columns[column] = comparable ? other : against->columns;
        any |= comparable;
    }
    if (!any)
        fail("%s: the table shares no column of numbers with the runs; measure both alike",
             against->source_name);
}

static void check_histograms(const struct ensemble *e)
{
    const struct table_data *table = e->table;
    size_t bin = e->groups.columns[e->groups.count - 1];
    for (size_t row = 0; row < table->rows; row++) {
        struct table_slice slice = e->groups.slices[e->groups.slice_of[row]];
        if (row > slice.first &&
            !(table_number(table, row, bin) > table_value(table, row - 1, bin)))
            FAIL_AT_ROW(table, row,
                        "%s does not rise; give each run of a histogram in order, under its own "
                        "header",
                        table_name(table, bin));
        if (row + 1 == slice.end)
            check_whole_histogram(table, slice);
    }
}

struct ensemble *ensemble_of(struct table_data *table, const struct ensemble_request *request)
{
    struct ensemble *e = allocate(1, sizeof *e);
    e->table = table;
    e->request = *request;
    e->groups = group_like_runs(table, request->by, request->over);
    e->bins = groups_are_bins(&e->groups);
    if (e->bins)
        check_histograms(e);
    e->ccdf = table->columns;
    for (size_t column = 0; column < table->columns; column++) {
        e->treatments[column] = treatment_of(e, column);
        e->is_id[column] = table_holds_text(table, column);
        e->ccdf = e->treatments[column] == NEXT_IF_ABSENT ? column : e->ccdf;
    }
    if (request->against)
        pair_columns(e, request->against);
    name_columns(e);
    NEW(e->values, table->rows + 1);
    NEW(e->in_sample, e->bins ? table->rows : 0);
    return e;
}

void ensemble_free(struct ensemble *ensemble)
{
    grouping_free(&ensemble->groups);
    grouping_free(&ensemble->reference.rows);
    text_free(&ensemble->names);
    release(ensemble->values);
    release(ensemble->in_sample);
    release(ensemble);
}

struct kind ensemble_kind(const struct ensemble *ensemble)
{
    return (struct kind){.columns = ensemble->names.bytes};
}

struct group_rows {
    size_t first, end;   /* places in the grouping's order */
    size_t absent;       /* runs that have no row for this bin */
    struct average ccdf; /* over those too */
    struct reference_row counterpart;
};

static struct cell agreed_word(const struct ensemble *e, const struct group_rows *group,
                               size_t column)
{
    const char *word = table_text(e->table, grouped_row(&e->groups, group->first), column);
    for (size_t place = group->first; place < group->end; place++)
        if (strcmp(word, table_text(e->table, grouped_row(&e->groups, place), column)) != 0)
            return TEXT(span_of("mixed"));
    return TEXT(span_of(word));
}

static struct average average_column(const struct ensemble *e, const struct group_rows *group,
                                     size_t column)
{
    if (column == e->ccdf)
        return group->ccdf;
    for (size_t place = group->first; place < group->end; place++)
        e->values[place - group->first] =
            table_value(e->table, grouped_row(&e->groups, place), column);
    return average_of(e->values, group->end - group->first,
                      e->treatments[column] == ZERO_IF_ABSENT ? group->absent : 0,
                      e->request.spread);
}

static double reference_value(const struct ensemble *e, struct reference_row seen, size_t column)
{
    enum treatment treatment = e->treatments[column];
    if (seen.found == SAME_ROW || (seen.found == NEXT_BIN && treatment == NEXT_IF_ABSENT))
        return table_number(e->request.against, seen.row, e->against_columns[column]);
    return seen.found && treatment >= ZERO_IF_ABSENT ? 0 : NAN;
}

static void write_group(const struct ensemble *e, struct group_rows *group, struct table *out)
{
    struct cell cells[MAX_FIELDS], *cell = cells;
    if (e->request.against)
        group->counterpart = reference_find(&e->reference, &e->groups, group->first);
    for (const size_t *key = e->groups.columns; key < e->groups.columns + e->groups.count; key++) {
        struct span text =
            span_of(table_text(e->table, grouped_row(&e->groups, group->first), *key));
        *cell++ = e->is_id[*key] ? ID(text) : TEXT(text);
    }
    *cell++ = COUNT(group->end - group->first + group->absent);
    for (size_t column = 0; column < e->table->columns; column++) {
        if (e->treatments[column] == WORDS)
            *cell++ = agreed_word(e, group, column);
        if (e->treatments[column] < NUMBERS)
            continue;
        struct average average = average_column(e, group, column);
        *cell++ = REAL(average.mean);
        *cell++ = REAL(average.se);
        if (e->request.spread) {
            *cell++ = REAL(average.sd);
            *cell++ = REAL(average.lo);
            *cell++ = REAL(average.hi);
        }
        if (is_scored(e, column))
            *cell++ = REAL(standard_score(average, reference_value(e, group->counterpart, column)));
    }
    table_row(out, cells);
}

/*
 * At any bin, a run's ccdf is that of its first row from there on, or 0 after its last. So one
 * sample holds each run's value, and only the runs that have a row for a bin change it. The 0
 * follows the rows' values.
 */
static struct changing_sample *ccdf_sample(const struct ensemble *e, size_t first, size_t end)
{
    for (size_t place = first; place < end; place++) {
        e->values[place - first] = table_value(e->table, grouped_row(&e->groups, place), e->ccdf);
        e->in_sample[grouped_row(&e->groups, place)] = place - first;
    }
    e->values[end - first] = 0;
    return changing_sample_of(e->values, end - first + 1);
}

static void write_histogram(const struct ensemble *e, size_t first, size_t end, struct table *out)
{
    const struct grouping *groups = &e->groups;
    struct changing_sample *ccdf = e->ccdf < e->table->columns ? ccdf_sample(e, first, end) : NULL;
    size_t runs = 0, finished = 0;
    for (size_t place = first; place < end; place++)
        if (grouped_row(groups, place) == grouped_slice(groups, place)->first) {
            runs++;
            if (ccdf)
                changing_sample_set(ccdf, place - first, 1);
        }
    for (struct group_rows group = {.end = first}; (group.first = group.end) < end;) {
        group.end = grouping_end(groups, group.first, groups->count);
        group.absent = runs - (group.end - group.first);
        if (ccdf) {
            changing_sample_set(ccdf, end - first, finished);
            group.ccdf = changing_sample_average(ccdf);
        }
        write_group(e, &group, out);
        for (size_t place = group.first; ccdf && place < group.end; place++) {
            size_t next = grouped_row(groups, place) + 1;
            changing_sample_set(ccdf, place - first, 0);
            if (next < grouped_slice(groups, place)->end)
                changing_sample_set(ccdf, e->in_sample[next], 1);
            else
                finished++;
        }
    }
    if (ccdf)
        changing_sample_free(ccdf);
}

void ensemble_write(struct ensemble *e, struct table *out)
{
    for (size_t first = 0, end; first < e->table->rows; first = end) {
        end = grouping_end(&e->groups, first, e->groups.count - e->bins);
        if (e->bins)
            write_histogram(e, first, end, out);
        else
            write_group(e, &(struct group_rows){first, end}, out);
    }
}
