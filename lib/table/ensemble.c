#include "table/ensemble.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/sort.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

#define BINS "degree size length"
#define PLACES BINS " at eta x alternative node"

/* A histogram leaves out its empty bins, but an average must count them. */
enum treatment { SKIPPED, KEY, WORDS, NUMBERS, ZERO_IF_ABSENT, NEXT_IF_ABSENT };

struct member {
    size_t run, row; /* sorted as a keyed item, before the run is known */
};

struct ensemble {
    const struct table_data *table;
    size_t keys[MAX_FIELDS], key_count;
    enum treatment treatments[MAX_FIELDS];
    bool histogram; /* the last key is a bin */

    struct member *members;
    size_t runs;
    struct text columns;
};

static int compare_keys(const struct ensemble *e, size_t one, size_t other, size_t keys)
{
    for (const size_t *key = e->keys; key < e->keys + keys; key++) {
        double a = table_value(e->table, one, *key), b = table_value(e->table, other, *key);
        int order = isnan(a) && isnan(b)
                        ? strcmp(table_text(e->table, one, *key), table_text(e->table, other, *key))
                        : (a > b || isnan(a)) - (a < b || isnan(b));
        if (order)
            return order;
    }
    return 0;
}

struct word {
    const char *text;
    struct keyed *item;
};

static int compare_words(const void *one, const void *other)
{
    return strcmp(((const struct word *)one)->text, ((const struct word *)other)->text);
}

struct sorting {
    const struct table_data *table;
    size_t column;
    struct keyed *items;
    _Atomic bool has_words;
};

static void set_keys(void *context, struct task task)
{
    struct sorting *job = context;
    for (struct keyed *item = job->items + task.first; item < job->items + task.end; item++) {
        double value = table_value(job->table, item->value, job->column);
        item->key = real_to_key(isnan(value) ? INFINITY : value);
        if (isnan(value) && !job->has_words)
            job->has_words = true;
    }
}

/* Words follow the numbers. */
static void rank_words(const struct sorting *job)
{
    struct word *words = NULL;
    size_t count = 0;
    for (struct keyed *item = job->items; item < job->items + job->table->rows; item++)
        if (item->key == real_to_key(INFINITY))
            APPEND(words, count,
                   (struct word){table_text(job->table, item->value, job->column), item});
    if (count > 1)
        qsort(words, count, sizeof *words, compare_words);
    for (size_t i = 1; i < count; i++)
        words[i].item->key =
            words[i - 1].item->key + (compare_words(&words[i - 1], &words[i]) != 0);
    release(words);
}

/* By each key from the last to the first, since the sort is stable. */
static void sort_members(struct ensemble *e)
{
    const struct table_data *table = e->table;
    struct sorting job = {table, .items = allocate(table->rows, sizeof *job.items)};
    size_t *runs = allocate(table->rows, sizeof *runs);
    for (size_t row = 0; row < table->rows; row++) {
        job.items[row].value = row;
        runs[row] = (e->runs += table->row_facts[row].starts_run) - 1;
    }
    for (size_t key = e->key_count; key-- > 0; job.has_words = false) {
        job.column = e->keys[key];
        parallel_for(table->rows, GRAIN, set_keys, &job);
        if (job.has_words)
            rank_words(&job);
        sort_keyed(&job.items, table->rows);
    }
    for (size_t i = 0; i < table->rows; i++)
        job.items[i].key = runs[job.items[i].value];
    e->members = (struct member *)job.items;
    release(runs);
}

static void add_key(struct ensemble *e, size_t column)
{
    if (e->treatments[column] != KEY)
        e->keys[e->key_count++] = column;
    e->treatments[column] = KEY;
}

static void choose_keys(struct ensemble *e, const char *by)
{
    const struct table_data *table = e->table;
    for (struct span rest = by ? span_of(by) : (struct span){0}, name;
         span_next(&rest, ',', &name);) {
        size_t column = table_find_span(table, name);
        if (column == table->columns)
            fail_usage("--by: the table has no column '%.*s'", SHOW(name));
        add_key(e, column);
    }
    for (size_t column = 0; !by && column < table->columns &&
                            !span_among(span_of(table_name(table, column)), "nodes n count");
         column++)
        if (span_among(span_of(table_name(table, column)), PLACES))
            add_key(e, column);
    for (size_t i = 0; i < e->key_count && table_has(table, "count"); i++)
        if (span_among(span_of(table_name(table, e->keys[i])), BINS)) {
            size_t bin = e->keys[i];
            memmove(e->keys + i, e->keys + i + 1, (e->key_count - 1 - i) * sizeof *e->keys);
            e->keys[e->key_count - 1] = bin;
            e->histogram = true;
        }
}

static enum treatment read_column(struct ensemble *e, size_t column)
{
    const struct table_data *table = e->table;
    struct span name = span_of(table_name(table, column));
    double value;
    bool numeric = table_try_number(table, 0, column, &value);
    for (size_t row = 1; row < table->rows; row++)
        if (table_try_number(table, row, column, &value) != numeric)
            return WORDS;
    if (span_is(name, "runs") ||
        (span_ends(name, "_se") &&
         table_find_span(table, (struct span){name.start, name.length - 3}) < table->columns))
        return SKIPPED;
    if (numeric && e->histogram && span_among(name, "count p density ccdf"))
        return span_is(name, "ccdf") ? NEXT_IF_ABSENT : ZERO_IF_ABSENT;
    return numeric ? NUMBERS : WORDS;
}

struct ensemble *ensemble_of(const struct table_data *table, const char *by)
{
    struct ensemble *e = allocate(1, sizeof *e);
    e->table = table;
    choose_keys(e, by);
    for (size_t i = 0; i < e->key_count; i++)
        text_printf(&e->columns, "%s ", table_name(table, e->keys[i]));
    text_printf(&e->columns, "runs");
    for (size_t column = 0; column < table->columns; column++) {
        enum treatment treatment = e->treatments[column] =
            e->treatments[column] == KEY ? KEY : read_column(e, column);
        if (treatment >= WORDS)
            text_printf(&e->columns, " %s", table_name(table, column));
        if (treatment >= NUMBERS)
            text_printf(&e->columns, " %s_se", table_name(table, column));
    }
    sort_members(e);
    return e;
}

void ensemble_free(struct ensemble *ensemble)
{

    release(ensemble->members);
    text_free(&ensemble->columns);
    release(ensemble);
}

const char *ensemble_columns(const struct ensemble *ensemble)
{
    return ensemble->columns.bytes;
}

/* Welford's running mean, which leaves out nan. */
struct average {
    double count, mean, squares;
};

static void average_add(struct average *average, double value)
{
    if (isnan(value))
        return;
    double step = value - average->mean;
    average->mean += step / ++average->count;
    average->squares += step * (value - average->mean);
}

/* A group's rows, and for each run that lacks its bin, the row of that run's next bin. */
struct group_rows {
    const struct member *first, *end;
    size_t *absent; /* the number of rows stands for none */
    size_t absent_count;
};

static struct cell *add_cells(const struct ensemble *e, const struct group_rows *group,
                              size_t column, struct cell *cell)
{
    enum treatment treatment = e->treatments[column];
    struct span word = span_of(table_text(e->table, group->first->row, column));
    struct average average = {0};
    for (const struct member *m = group->first; m < group->end; m++)
        if (treatment != WORDS)
            average_add(&average, table_value(e->table, m->row, column));
        else if (!span_is(word, table_text(e->table, m->row, column)))
            word = span_of("mixed");
    for (size_t i = 0; i < group->absent_count && treatment >= ZERO_IF_ABSENT; i++)
        average_add(&average, treatment == NEXT_IF_ABSENT && group->absent[i] < e->table->rows
                                  ? table_value(e->table, group->absent[i], column)
                                  : 0);
    *cell++ = treatment == WORDS ? TEXT(word) : REAL(average.count > 0 ? average.mean : NAN);
    if (treatment != WORDS)
        *cell++ = REAL(
            average.count > 1 ? sqrt(average.squares / (average.count - 1) / average.count) : NAN);
    return cell;
}

static void write_group(const struct ensemble *e, const struct group_rows *group, struct table *out)
{
    struct cell cells[MAX_FIELDS], *cell = cells;
    for (size_t i = 0; i < e->key_count; i++)
        *cell++ = TEXT(span_of(table_text(e->table, group->first->row, e->keys[i])));
    *cell++ = COUNT((size_t)(group->end - group->first) + group->absent_count);
    for (size_t column = 0; column < e->table->columns; column++)
        if (e->treatments[column] >= WORDS)
            cell = add_cells(e, group, column, cell);
    table_row(out, cells);
}

static const struct member *end_of_group(const struct ensemble *e, const struct member *first,
                                         size_t keys)
{
    const struct member *end = first;
    while (end < e->members + e->table->rows && compare_keys(e, first->row, end->row, keys) == 0)
        end++;
    return end;
}

/* A run's bins are consecutive rows in rising order, so its next bin is the row after its last. */
static void write_histogram(const struct ensemble *e, const struct member *first,
                            const struct member *end, struct table *out)
{
    struct run {
        size_t next, left;
        const struct member *group;
    } *runs = allocate(e->runs, sizeof *runs);
    for (const struct member *m = end; m-- > first;)
        runs[m->run] = (struct run){m->row, runs[m->run].left + 1, end};
    struct group_rows group = {.end = first, .absent = allocate(e->runs, sizeof(size_t))};
    while ((group.first = group.end) < end) {
        group.end = end_of_group(e, group.first, e->key_count);
        for (const struct member *m = group.first; m < group.end; m++)
            runs[m->run] = (struct run){m->row + 1, runs[m->run].left - 1, group.first};
        group.absent_count = 0;
        for (const struct run *run = runs; run < runs + e->runs; run++)
            if (run->group && run->group != group.first)
                group.absent[group.absent_count++] = run->left ? run->next : e->table->rows;
        write_group(e, &group, out);
    }
    release(group.absent);
    release(runs);
}

void ensemble_write(struct ensemble *ensemble, struct table *out)
{
    const struct member *end = ensemble->members;
    for (const struct member *first; (first = end) < ensemble->members + ensemble->table->rows;) {
        end = end_of_group(ensemble, first, ensemble->key_count - ensemble->histogram);
        if (ensemble->histogram)
            write_histogram(ensemble, first, end, out);
        else
            write_group(ensemble, &(struct group_rows){first, end, NULL, 0}, out);
    }
}
