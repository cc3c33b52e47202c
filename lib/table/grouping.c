#include "table/grouping.h"

#include "base/memory.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

static bool is_plain_integer(const char *text)
{
    return (*text != '0' || !text[1]) && !text[strspn(text, "0123456789")];
}

struct sort_value sort_value_of(const struct table_data *table, size_t row, size_t column,
                                bool is_id)
{
    double number = table_value(table, row, column);
    const char *text = table_text(table, row, column);
    bool exact = fabs(number) < 0x1p53 && (!is_id || is_plain_integer(text));
    return (struct sort_value){isnan(number) ? INFINITY : number, exact ? "" : text};
}

int compare_sort_values(struct sort_value one, struct sort_value other)
{
    if (one.number != other.number)
        return one.number < other.number ? -1 : 1;
    return strcmp(one.text, other.text);
}

struct ranking {
    const struct table_data *table;
    size_t column;
    bool is_id;
    uint64_t *ranks;
    _Atomic bool needs_text;
};

static void rank_numbers(void *context, struct task task)
{
    struct ranking *job = context;
    for (size_t row = task.first; row < task.end && !job->needs_text; row++) {
        struct sort_value value = sort_value_of(job->table, row, job->column, job->is_id);
        job->ranks[row] = real_to_key(value.number);
        if (*value.text || isinf(value.number))
            job->needs_text = true;
    }
}

/* Equal cells in consecutive rows, as labels have, are sorted as one. */
struct equal_rows {
    struct sort_value value;
    size_t first, end;
};

static int compare_equal_rows(const void *one, const void *other)
{
    return compare_sort_values(((const struct equal_rows *)one)->value,
                               ((const struct equal_rows *)other)->value);
}

static void rank_texts(const struct ranking *job)
{
    struct equal_rows *spans = NULL;
    size_t count = 0;
    for (size_t row = 0; row < job->table->rows; row++) {
        struct equal_rows next = {sort_value_of(job->table, row, job->column, job->is_id), row,
                                  row + 1};
        if (count && compare_equal_rows(&spans[count - 1], &next) == 0)
            spans[count - 1].end++;
        else
            APPEND(spans, count, next);
    }
    if (count > 1)
        qsort(spans, count, sizeof *spans, compare_equal_rows);
    for (size_t i = 0, rank = 0; i < count; i++) {
        rank += i && compare_equal_rows(&spans[i - 1], &spans[i]) != 0;
        for (size_t row = spans[i].first; row < spans[i].end; row++)
            job->ranks[row] = rank;
    }
    release(spans);
}

static void sort_by_ranks(struct grouping *grouping, const uint64_t *ranks)
{
    for (size_t place = 0; place < grouping->table->rows; place++)
        grouping->order[place].key = ranks[grouped_row(grouping, place)];
    sort_keyed(&grouping->order, grouping->table->rows);
}

/* A slice that repeats the size of the one before it is a group of its own, after that one's. */
static void part_repeated_slices(struct grouping *grouping, uint64_t *ranks)
{
    size_t rows = grouping->table->rows;
    struct keyed *order = allocate(rows, sizeof *order);
    for (size_t row = 0; row < rows; row++)
        order[row] = (struct keyed){ranks[row], row};
    sort_keyed(&order, rows);
    for (size_t place = 0, rank = 0; place < rows; place++) {
        size_t row = order[place].value;
        rank += place && order[place].key != order[place - 1].key;
        ranks[row] = 2 * rank + grouping->slices[grouping->slice_of[row]].repeats;
    }
    release(order);
}

/* By each column from the last to the first, since the sort is stable. */
void grouping_sort(struct grouping *grouping)
{
    const struct table_data *table = grouping->table;
    size_t slice_count = table_slices(table, &grouping->slices);
    bool repeats = false;
    NEW(grouping->order, table->rows);
    NEW(grouping->slice_of, table->rows);
    for (size_t slice = 0; slice < slice_count; slice++)
        for (size_t row = grouping->slices[slice].first; row < grouping->slices[slice].end; row++) {
            grouping->slice_of[row] = slice;
            grouping->order[row].value = row;
            repeats |= grouping->slices[slice].repeats;
        }
    for (size_t i = grouping->count; i-- > 0;) {
        size_t column = grouping->columns[i];
        struct ranking job = {table, column, table_holds_text(table, column),
                              NEW(grouping->ranks[i], table->rows)};
        parallel_for(table->rows, GRAIN, rank_numbers, &job);
        if (job.needs_text)
            rank_texts(&job);
        if (column == table->slice && repeats)
            part_repeated_slices(grouping, job.ranks);
        sort_by_ranks(grouping, job.ranks);
    }
}

void grouping_free(struct grouping *grouping)
{
    for (size_t i = 0; i < grouping->count; i++)
        release(grouping->ranks[i]);
    release(grouping->slices);
    release(grouping->slice_of);
    release(grouping->order);
}

size_t grouping_end(const struct grouping *grouping, size_t first, size_t count)
{
    size_t end = first + 1, row = grouped_row(grouping, first);
    for (; end < grouping->table->rows; end++)
        for (size_t i = count; i-- > 0;)
            if (grouping->ranks[i][grouped_row(grouping, end)] != grouping->ranks[i][row])
                return end;
    return end;
}
