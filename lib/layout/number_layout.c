#include "layout/number_layout.h"

#include "layout/vocabulary.h"
#include "text/token.h"

static bool is_number(struct span text)
{
    double value;
    return parse_real(text, &value);
}

/* Such as NA, inf, 12x, "about 3" or full-width digits: a bad first value is no header. */
static bool is_spoilt_number(struct span text)
{
    struct span rest = text, word = text;
    while (span_next(&rest, ' ', &word))
        continue;
    return text.length &&
           (is_number(word) || is_missing(text) || span_among(text, "inf Inf Infinity -inf") ||
            (*text.start >= '0' && *text.start <= '9') || span_starts(text, "\xef\xbc"));
}

/* Moves the sample past its titles and its header. Only a title may end in a number. */
static void skip_words(struct sample *sample, enum choice header)
{
    enum { MOST_ROWS = 16 };
    sample->first = header == YES;
    for (size_t row = 0; row + 1 < sample->count && row < MOST_ROWS && header != NO; row++) {
        struct span first = sample_field(sample, row, 0).text;
        if (is_number(first) ||
            (first.length && sample->width == 2 && is_number(sample_field(sample, row, 1).text)))
            break;
        sample->first = is_spoilt_number(sample->width == 1 ? sample->rows[row].row.text : first)
                            ? sample->first
                            : row + 1;
    }
}

static bool has_distinct_values(const struct sample *sample, size_t column)
{
    return sample_shared(sample, column, column) == sample->count - sample->first;
}

/* uniq -c pads its counts, which come first. Otherwise the values are the column with no repeat. */
static size_t likely_value_column(const struct sample *sample)
{
    const struct sample_row *row = &sample->rows[sample->count - 1];
    bool padded =
        span_end(sample_field(sample, sample->count - 1, 0).text) == row->row.text.start + 7 &&
        *row->row.text.start == ' ';
    return has_distinct_values(sample, 1) && (padded || !has_distinct_values(sample, 0));
}

static bool is_numeric(const struct sample *sample, size_t column)
{
    struct column c = sample_column(sample, column);
    return 2 * c.numbers > c.filled;
}

struct number_columns find_number_columns(struct sample *sample, enum choice header_choice)
{
    skip_words(sample, header_choice);
    struct number_columns columns = {.count = NO_COLUMN, .certain = sample->width == 1};
    if (sample->width != 2 || sample->first == sample->count)
        return columns;
    struct header header = sample->first
                               ? header_of_row(sample, sample->first - 1)
                               : header_of_comment(sample->last_comment, sample->dialect.separator);
    struct span first = header.names[0].text, second = header.names[1].text;
    bool named = header.width == 2, pairs = is_numeric(sample, 0) && is_numeric(sample, 1);
    columns.names_ends = named && first.length > 1 && end_names_of(first, second) > TWIN_WORDS;
    if (!pairs) {
        columns.value = is_numeric(sample, 1);
    } else if (named && names_index(first) && (!first.length || !names_frequency(second)) &&
               sample_column(sample, 0).rising && has_distinct_values(sample, 0)) {
        columns.value = 1;
        columns.certain = !first.length;
    } else {
        columns.certain = named && names_frequency(first) != names_frequency(second);
        columns.value = columns.certain ? names_frequency(first) : likely_value_column(sample);
        columns.count = !columns.value;
    }
    return columns;
}

static bool is_sorted_without_repeats(const struct sample *sample, size_t column)
{
    struct column c = sample_column(sample, column);
    return (c.rising || c.falling) && has_distinct_values(sample, column);
}

/* A stream's rows are split by a tab, and those are always edges. */
static bool could_be_counts(const struct sample *sample, struct number_columns columns)
{
    struct column values = sample_column(sample, columns.value),
                  counts = sample_column(sample, columns.count);
    size_t rows = sample->count - sample->first;
    if (values.numbers < rows || counts.integers < rows || counts.min < 1)
        return false;
    if (sample->dialect.separator == '\t' && !sample->first)
        return values.integers < rows && has_distinct_values(sample, columns.value);
    return is_sorted_without_repeats(sample, columns.value) ||
           (rows >= 20 && has_distinct_values(sample, columns.value) &&
            !has_distinct_values(sample, columns.count));
}

/* Measurements beside their names or notes. A stream has a tab and no header. */
static bool could_be_values(const struct sample *sample, struct number_columns columns)
{
    struct column values = sample_column(sample, columns.value);
    bool stream_like = sample->dialect.separator == '\t' && !sample->first;
    return sample->width == 2 && !stream_like && is_numeric(sample, columns.value) &&
           (columns.count == NO_COLUMN || values.integers < values.numbers);
}

/* 1,5 or 12,000 in a column of values splits like an edge. */
static bool could_be_split_numbers(const struct sample *sample)
{
    size_t lone = 0, pairs = 0, padded = 0, rows = sample->count - sample->first;
    for (size_t row = sample->first; row < sample->count; row++) {
        struct span second = sample_field(sample, row, 1).text;
        if (!is_numeral(sample_field(sample, row, 0).text) ||
            (second.length && !is_numeral(second)))
            return false;
        lone += !second.length;
        pairs += second.length > 0;
        padded += second.length > 1 && *second.start == '0';
    }
    bool one_name = sample->first && sample->rows[sample->first - 1].field_count == 1;
    return sample->dialect.separator == ',' && pairs &&
           (lone || one_name || (padded && pairs == rows));
}

static const char *other_reading(const struct sample *sample, struct number_columns columns)
{
    if (could_be_split_numbers(sample))
        return "a number with a comma in it; write numbers as 1234.5, or give --input edges";
    if (columns.count != NO_COLUMN && could_be_counts(sample, columns))
        return "a value and its count; give --input edges or --input counts";
    return could_be_values(sample, columns)
               ? "a value and a remark; give --input edges or --input values"
               : NULL;
}

enum input_kind input_kind_of(struct source *source, const struct read_options *options,
                              enum input_kind given)
{
    if (given == INPUT_EDGES || options->roles_given || options->ids)
        return INPUT_EDGES;
    struct sample sample = sample_take(source, false);
    bool table = sample_is_table(&sample), banner = span_starts(sample.top_comment, "%");
    struct number_columns columns = find_number_columns(&sample, options->header);
    const struct sample_row *row = &sample.rows[MIN(sample.first, sample.count - 1)];
    enum input_kind kind = given                        ? given
                           : !columns.certain           ? INPUT_EDGES
                           : columns.count == NO_COLUMN ? INPUT_VALUES
                                                        : INPUT_COUNTS;
    if (table && (span_among(sample.top_comment, "#degree\tcount #size\tcount") ||
                  (!columns.certain && !(given && sample.width == 2))))
        kind = INPUT_TABLE;
    const char *doubt = kind == INPUT_EDGES && !banner && !columns.names_ends
                            ? other_reading(&sample, columns)
                            : NULL;
    if (doubt)
        fail_at(source, row->line, "'%.*s' could be an edge, or %s", SHOW(row->row.text), doubt);
    sample_free(&sample);
    return kind;
}
