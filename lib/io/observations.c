#include "io/observations.h"

#include "base/memory.h"
#include "base/message.h"
#include "io/histogram_table.h"
#include "io/token.h"

#include <math.h>

static double number_in(const struct row_reader *reader, struct field field, bool is_count)
{
    double number;
    if (!parse_real(field.text, &number) || number < 0 ||
        (is_count && (number != floor(number) || number >= 0x1p53)))
        fail_at(
            reader->source, reader->line,
            "'%.*s' is not %s; mend or remove the row, or give --header=yes if it is the header",
            SHOW(field.text), is_count ? "a count" : "a number of 0 or more, written as in 1234.5");
    return number;
}

static struct distribution read_numbers(struct source *source, const struct read_options *options,
                                        enum input_kind kind)
{
    struct sample sample = sample_take(source, false);
    struct number_columns columns = find_number_columns(&sample, options->header);
    struct row_reader reader = {.source = source, .dialect = sample.dialect};
    struct text header = {0};
    size_t width = sample.width;
    if ((kind == INPUT_VALUES) != (columns.count == NO_COLUMN) || width > 2)
        fail_at(source, sample.rows[sample.count - 1].line,
                "the rows have %zu fields, where %s; cut out what to fit", width,
                kind == INPUT_VALUES ? "values are one column" : "counts are two");
    if (sample.first)
        text_add(&header, sample.rows[sample.first - 1].row.text);
    if (sample.first > 1 || !columns.certain || (sample.first && kind == INPUT_VALUES))
        note("%s: the values are field %zu, from line %zu", source->name, columns.value + 1,
             (size_t)sample.rows[MIN(sample.first, sample.count - 1)].line);
    sample_skip_to_data(&sample, source);
    sample_free(&sample);

    struct distribution distribution = {0};
    for (struct field fields[2]; next_row(&reader, fields, 2);) {
        if (span_among(reader.row.text, "#N/A #DIV/0! #VALUE! #REF! #NUM! #NAME?"))
            number_in(&reader, (struct field){reader.row.text, false}, false);
        if (reader.row.comment || span_equal(reader.row.text, text_span(&header)))
            continue;
        double value = number_in(&reader, fields[columns.value], false);
        if (reader.row.width > width)
            fail_at(source, reader.line,
                    "'%.*s' has more fields than the other rows; write numbers as 1234.5",
                    SHOW(reader.row.text));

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
