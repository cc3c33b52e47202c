#include "io/observations.h"

#include "base/memory.h"
#include "base/message.h"
#include "io/histogram_table.h"
#include "io/token.h"
#include "io/vocabulary.h"

#include <math.h>

struct number_columns {
    size_t value, count; /* count is NO_COLUMN for a plain column */
    size_t width;
    bool headed, certain;
};

static bool is_number(struct span text)
{
    double value;
    return parse_real(text, &value);
}

/* Moves the sample past its titles and header: the leading rows that hold a word. */
static void skip_words(struct sample *sample, enum choice header)
{
    enum { MOST_ROWS = 16 };
    sample->first = header == YES;
    for (size_t row = 0; row + 1 < sample->count && row < MOST_ROWS && header != NO; row++) {
        struct span text = sample_field(sample, row, 0).text;
        if (is_number(text) || (text.length && is_missing(text)) ||
            (text.length && *text.start >= '0' && *text.start <= '9'))
            break;
        sample->first = row + 1;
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

static struct number_columns find_columns(struct sample *sample, enum choice header_choice)
{
    skip_words(sample, header_choice);
    struct number_columns columns = {0, NO_COLUMN, sample->width, sample->first > 0,
                                     sample->width == 1};
    if (sample->width != 2 || sample->first == sample->count)
        return columns;
    struct header header = sample->first
                               ? header_of_row(sample, sample->first - 1)
                               : header_of_comment(sample->last_comment, sample->dialect.separator);
    bool second_counts = names_frequency(header.names[1].text),
         numbers = sample_column(sample, 1).numbers > 0;
    if (numbers && sample->first && header.width == 2 && names_index(header.names[0].text) &&
        (!header.names[0].text.length || !second_counts) && sample_column(sample, 0).rising &&
        has_distinct_values(sample, 0))
        return (struct number_columns){1, NO_COLUMN, 2, true, true};
    columns.certain =
        numbers && header.width == 2 && second_counts != names_frequency(header.names[0].text);
    columns.value = columns.certain ? !second_counts : likely_value_column(sample);
    columns.count = !columns.value;
    columns.headed = sample->first && header.width == 2 &&
                     end_names_of(header.names[0].text, header.names[1].text) > TWIN_WORDS &&
                     header.names[0].text.length > 1;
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
    if (columns.headed || values.numbers < rows || counts.integers < rows || counts.min < 1)
        return false;
    if (sample->dialect.separator == '\t' && !sample->first)
        return values.integers < rows && has_distinct_values(sample, columns.value);
    return is_sorted_without_repeats(sample, columns.value) ||
           (rows >= 20 && has_distinct_values(sample, columns.value) &&
            !has_distinct_values(sample, columns.count));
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

enum input_kind input_kind_of(struct source *source, const struct read_options *options,
                              enum input_kind given)
{
    if (given == INPUT_EDGES || options->roles_given || options->ids)
        return INPUT_EDGES;
    struct sample sample = sample_take(source, false);
    bool table = sample_is_table(&sample), banner = span_starts(sample.top_comment, "%");
    struct number_columns columns = find_columns(&sample, options->header);
    const struct sample_row *row = &sample.rows[MIN(sample.first, sample.count - 1)];
    enum input_kind kind = given                        ? given
                           : !columns.certain           ? INPUT_EDGES
                           : columns.count == NO_COLUMN ? INPUT_VALUES
                                                        : INPUT_COUNTS;
    if (table && (span_among(sample.top_comment, "#degree\tcount #size\tcount") ||
                  (!columns.certain && !(given && sample.width == 2))))
        kind = INPUT_TABLE;
    if (kind == INPUT_EDGES && !banner && could_be_split_numbers(&sample))
        fail_at(source, row->line,
                "'%.*s' could be an edge, or a number with a comma in it; write numbers as 1234.5, "
                "or give --input edges",
                SHOW(row->row.text));
    if (kind == INPUT_EDGES && !banner && columns.count != NO_COLUMN &&
        could_be_counts(&sample, columns))
        fail_at(source, row->line,
                "'%.*s' could be an edge, or a value and its count; give --input edges or --input "
                "counts",
                SHOW(row->row.text));
    sample_free(&sample);
    return kind;
}

static double number_in(const struct row_reader *reader, struct field field, bool is_count)
{
    double number;
    if (!parse_real(field.text, &number) || number < 0 ||
        (is_count && (number != floor(number) || number >= 0x1p53)))
        fail_at(reader->source, reader->line, "'%.*s' is not %s; mend or remove the row",
                SHOW(field.text),
                is_count ? "a count" : "a number of 0 or more, written as in 1234.5");
    return number;
}

static struct distribution read_numbers(struct source *source, const struct read_options *options,
                                        enum input_kind kind)
{
    struct sample sample = sample_take(source, false);
    struct number_columns columns = find_columns(&sample, options->header);
    struct row_reader reader = {.source = source, .dialect = sample.dialect};
    struct text header = {0};
    if ((kind == INPUT_VALUES) != (columns.count == NO_COLUMN) || columns.width > 2)
        fail_at(source, sample.rows[sample.count - 1].line,
                "the rows have %zu fields, where %s; cut out what to fit", columns.width,
                kind == INPUT_VALUES ? "values are one column" : "counts are two");
    if (sample.first)
        text_add(&header, sample.rows[sample.first - 1].row.text);
    if (sample.first > 1 || (kind == INPUT_COUNTS && !columns.certain))
        note("%s: the values are field %zu, from line %zu", source->name, columns.value + 1,
             (size_t)sample.rows[MIN(sample.first, sample.count - 1)].line);
    sample_skip_to_data(&sample, source);
    sample_free(&sample);

    struct distribution distribution = {0};
    for (struct field fields[2]; next_row(&reader, fields, 2);) {
        if (reader.row.comment || span_equal(reader.row.text, text_span(&header)))
            continue;
        if (reader.row.width > columns.width)
            fail_at(source, reader.line,
                    "'%.*s' has more fields than the other rows; write numbers as 1234.5",
                    SHOW(reader.row.text));
        double value = number_in(&reader, fields[columns.value], false);
        distribution_add(
            &distribution, value,
            kind == INPUT_COUNTS ? (uint64_t)number_in(&reader, fields[columns.count], true) : 1);
    }
    if (!distribution.size && !distribution.zeros)
        fail("%s: no data: the input has no values", source->name);
    text_free(&header);
    source_close(source);
    return distribution;
}

struct observations read_observations(struct source *source, const struct read_options *options,
                                      enum input_kind kind)
{
    struct observations observations = {0};
    text_printf(&observations.key_names, "%s", "");
    if (kind == INPUT_TABLE)
        read_histogram_table(source, &observations);
    else
        APPEND(observations.groups, observations.count,
               (struct group){.distribution = read_numbers(source, options, kind)});
    for (size_t i = 0; i < observations.count; i++)
        distribution_sort(&observations.groups[i].distribution);
    return observations;
}

void observations_free(struct observations *observations)
{
    for (size_t i = 0; i < observations->count; i++) {
        text_free(&observations->groups[i].keys);
        release(observations->groups[i].distribution.tallies);
    }
    text_free(&observations->key_names);
    release(observations->groups);
}
