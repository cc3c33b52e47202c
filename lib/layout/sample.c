#include "layout/sample.h"

#include "base/memory.h"
#include "base/message.h"
#include "text/token.h"

#include <math.h>
#include <stdlib.h>

enum { SEPARATOR_ROWS = 256 };

static size_t commonest(const size_t *counts, size_t from, size_t end)
{
    size_t best = from;
    for (size_t i = from; i < end; i++)
        best = counts[i] >= counts[best] && counts[i] ? i : best;
    return best;
}

static bool is_number_or_date(struct span text)
{
    double value;
    return parse_real(text, &value) || parse_date(text, &value);
}

struct trial {
    size_t rows, numeric, alike; /* rows in all, with two numbers first, and split alike */
    bool seen;
};

static struct trial try_separator(struct dialect dialect, struct span text)
{
    struct trial trial = {0};
    size_t by_separators[SAMPLE_FIELDS] = {0};
    struct row row = {.next = text.start};
    while (row.next < span_end(text) && trial.rows < SEPARATOR_ROWS &&
           row.fault != ROW_OPEN_QUOTE) {
        struct field fields[2];
        row = split_row(dialect, row.next, span_end(text), fields, 2);
        trial.rows += row.width > 0;
        trial.seen |= row.separators > 0;
        trial.numeric += is_number_or_date(fields[0].text) && is_number_or_date(fields[1].text);
        bool may_vary = dialect.separator == '\t' || dialect.separator == BLANKS;
        by_separators[may_vary ? 0 : MIN(row.separators, SAMPLE_FIELDS - 1)] += row.width > 1;
        if (dialect.separator == ',' && span_contains(fields[0].text, " {") &&
            span_end(row.text)[-1] == '}')
            return (struct trial){0}; /* the commas of NetworkX's attributes */
    }
    trial.alike = by_separators[commonest(by_separators, 0, SAMPLE_FIELDS)];
    return trial;
}

/* Numbers show the separator best. Among names, blanks come last, since names hold them. */
static char choose_separator(struct span text, bool hashtags)
{
    char by_numbers = '\0', by_shape = BLANKS;
    struct trial best = {0};
    for (const char *separator = "\t;,| "; *separator; separator++) {
        struct trial trial = try_separator((struct dialect){*separator, hashtags}, text);
        if (trial.numeric > best.numeric && 2 * trial.numeric >= trial.rows)
            by_numbers = *separator;
        best.numeric = MAX(best.numeric, trial.numeric);
        if (trial.alike > (*separator == BLANKS ? 4 : 1) * best.alike ||
            (!best.alike && trial.seen && *separator != BLANKS)) {
            best.alike = trial.alike;
            by_shape = *separator;
        }
    }
    return (char)(by_numbers ? by_numbers : by_shape);
}

/* Returns the number of lines that it looked at. */
static uint64_t collect_rows(struct sample *sample, const struct source *source)
{
    size_t field_count = 0, by_width[SAMPLE_FIELDS + 1] = {0};
    uint64_t line = source->line;
    const char *end = span_end(sample->text);
    for (struct row row = {.next = sample->text.start};
         row.next < end && sample->count < SAMPLE_ROWS; line += row.lines) {
        RESERVE(sample->fields, field_count + SAMPLE_FIELDS);
        row =
            split_row(sample->dialect, row.next, end, sample->fields + field_count, SAMPLE_FIELDS);
        if (row.fault == ROW_OPEN_QUOTE && sample->count)
            break; /* it may close beyond the sample */
        if (row_problem(&row, true))
            fail_at(source, line, "%s", row_problem(&row, true));
        if (row.comment && !sample->count && *row.text.start != '`') {
            sample->top_comment = sample->top_comment.start ? sample->top_comment : row.text;
            sample->last_comment = row.text;
        }
        size_t width = MIN(row.width, SAMPLE_FIELDS);
        if (width)
            APPEND(sample->rows, sample->count, (struct sample_row){row, line, field_count, width});
        field_count += width;
        by_width[width]++;
    }
    sample->width = commonest(by_width, 1, SAMPLE_FIELDS + 1);
    return line - source->line;
}

/* What ng-classify --events writes is a stream, whatever its ids look like beside a third field. */
static void hide_event_letters(struct sample *sample)
{
    for (size_t row = 0; row < sample->count; row++)
        if (sample->dialect.separator != '\t' || sample->rows[row].field_count != 3 ||
            !span_among(sample_field(sample, row, 2).text, "Z R I H"))
            return;
    for (size_t row = 0; row < sample->count; row++)
        sample->rows[row].field_count = sample->width = 2;
}

struct sample sample_take(struct source *source, bool hashtags)
{
    for (bool comments = false;;) {
        struct sample sample = {.text = source_peek(source)};
        if (!sample.text.length)
            fail(comments ? "%s: no data, only comments (if # starts a name, give --ids=names)"
                          : "%s: no data: the input is empty",
                 source->name);
        sample.dialect = (struct dialect){choose_separator(sample.text, hashtags), hashtags};
        uint64_t lines = collect_rows(&sample, source);
        hide_event_letters(&sample);
        if (sample.count)
            return sample;
        comments |= sample.top_comment.length > 0;
        source_skip(source, span_end(sample.text), lines);
        sample_free(&sample);
    }
}

void sample_free(struct sample *sample)
{
    release(sample->rows);
    release(sample->fields);
}

struct field sample_field(const struct sample *sample, size_t row, size_t column)
{
    return row < sample->count && column < sample->rows[row].field_count
               ? sample->fields[sample->rows[row].first_field + column]
               : (struct field){{sample->text.start, 0}, false};
}

void sample_skip_to_data(const struct sample *sample, struct source *source)
{
    if (!sample->first)
        return;
    const struct sample_row *last = &sample->rows[sample->first - 1];
    source_skip(source, last->row.next, last->line + last->row.lines - source->line);
}

/* From 1980 to 2100, in seconds or in their thousandths, millionths or billionths. */
static bool is_epoch(double value)
{
    for (int unit = 0; unit < 3 && value > 4.2e9; unit++)
        value /= 1000;
    return value >= 3e8 && value <= 4.2e9;
}

struct column sample_column(const struct sample *sample, size_t column)
{
    struct column c = {
        .min = INFINITY, .max = -INFINITY, .rising = true, .falling = true, .counting = true};
    for (size_t row = sample->first; row < sample->count; row++) {
        struct span text = sample_field(sample, row, column).text;
        double value;
        c.filled += !is_missing(text);
        if (!parse_real(text, &value)) {
            c.dates += parse_date(text, &value) || is_local_date(text);
            continue;
        }
        c.counting &= c.numbers ? value == c.max + 1 : value == 0 || value == 1;
        c.rising &= value >= c.max;
        c.falling &= value <= c.min;
        c.numbers++;
        c.integers += value == floor(value);
        c.epochs += is_epoch(value);
        c.min = MIN(c.min, value);
        c.max = MAX(c.max, value);
    }
    bool numeric = nearly_all(c.numbers, c.filled);
    c.counting &= numeric;
    c.rising &= numeric;
    c.falling &= numeric;
    return c;
}

struct cell {
    struct span text;
    unsigned side;
};

static int compare_cells(const void *one, const void *other)
{
    struct span a = ((const struct cell *)one)->text, b = ((const struct cell *)other)->text;
    return a.length == b.length ? memcmp(a.start, b.start, a.length) : a.length < b.length ? -1 : 1;
}

size_t sample_shared(const struct sample *sample, size_t one, size_t other)
{
    size_t count = 0, shared = 0;
    struct cell *cells = allocate(2 * sample->count, sizeof *cells);
    for (size_t row = sample->first; row < sample->count; row++) {
        cells[count++] = (struct cell){sample_field(sample, row, one).text, 1};
        cells[count++] = (struct cell){sample_field(sample, row, other).text, 2};
    }
    qsort(cells, count, sizeof *cells, compare_cells);
    for (size_t i = 0, sides = 0; i < count; i++) {
        sides |= cells[i].side;
        if (i + 1 == count || compare_cells(&cells[i], &cells[i + 1]) != 0) {
            shared += sides == 3 && cells[i].text.length;
            sides = 0;
        }
    }
    release(cells);
    return shared;
}
