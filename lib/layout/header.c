#include "layout/header.h"

#include "layout/vocabulary.h"
#include "text/token.h"

#include <ctype.h>

enum { MOST_TITLES = 16 };

/* Other programs quote all of their text or none, or only what holds a separator. */
bool row_protects_name(const struct sample *sample, size_t row)
{
    struct field u = sample_field(sample, row, 0), v = sample_field(sample, row, 1);
    if (sample->dialect.separator != '\t' || !u.text.length || !v.text.length || sample->width > 2)
        return false;
    if (!u.quoted || !v.quoted)
        return u.quoted || v.quoted;
    return needs_quotes(u.text, true) && needs_quotes(v.text, false);
}

bool mostly_integers(const struct sample *sample, size_t first, size_t u, size_t v)
{
    size_t integers = 0;
    for (size_t row = first; row < sample->count; row++)
        integers += passes_for_integer(sample_field(sample, row, u).text) &&
                    passes_for_integer(sample_field(sample, row, v).text) &&
                    (u > 0 || !row_protects_name(sample, row));
    return first < sample->count && 2 * integers > sample->count - first;
}

static bool is_word(struct span text)
{
    double value;
    return !is_missing(text) && !is_numeral(text) && !parse_real(text, &value) &&
           !parse_date(text, &value) && !is_local_date(text);
}

static struct column column_below(const struct sample *sample, size_t row, size_t column)
{
    struct sample below = *sample;
    below.first = row + 1;
    return sample_column(&below, column);
}

/* The strongest pair of end names. Only directions count when they are not side by side. */
static enum end_names find_ends(struct header *header)
{
    enum end_names best = NOT_END_NAMES;
    for (size_t u = 0; u < header->width; u++)
        for (size_t v = u + 1; v < header->width; v++) {
            enum end_names found = end_names_of(header->names[u].text, header->names[v].text);
            if (found > best && (found == DIRECTIONS ||
                                 (v == u + 1 && (found != ROLE_WORDS || header->width == 2)))) {
                best = found;
                header->u = u;
                header->v = v;
            }
        }
    /* A weak pair far to the right is more likely a pair of attributes, such as x and y. */
    header->has_ends = best == DIRECTIONS || (best && header->u <= 1) ||
                       (best == TWIN_COLUMNS && header->names[header->u].text.length > 1);
    return header->has_ends ? best : NOT_END_NAMES;
}

/* R's write.table leaves the column of row numbers without a name, or even a field. */
struct header header_of_row(const struct sample *sample, size_t row)
{
    struct header header = {.width = sample->rows[row].field_count, .v = 1};
    size_t shift = header.width + 1 == sample->width && header.width > 1 &&
                   sample_field(sample, row + 1, 0).quoted && column_below(sample, row, 0).rising;
    header.width += shift;
    for (size_t column = 0; column < SAMPLE_FIELDS; column++)
        header.names[column] =
            sample_field(sample, row, column < shift ? SAMPLE_FIELDS : column - shift);
    return header;
}

struct header header_of_comment(struct span comment, char separator)
{
    struct header header = {0};
    if (!comment.length)
        return header;
    while (comment.length && strchr("#% \t", *comment.start))
        comment = span_from(comment, 1);
    struct row row = split_row((struct dialect){separator, false}, comment.start,
                               span_end(comment) + 1, header.names, SAMPLE_FIELDS);
    header.width = MIN(row.width, SAMPLE_FIELDS);
    return header;
}

/* Whether other rows use these two names, or their likes, as ids. A repeated header does not. */
static bool used_as_ids(const struct sample *sample, size_t row, const struct header *header,
                        bool (*alike)(struct span, struct span))
{
    struct span u = header->names[header->u].text, v = header->names[header->v].text;
    for (size_t other = row + 1; other < sample->count; other++) {
        struct span a = sample_field(sample, other, header->u).text,
                    b = sample_field(sample, other, header->v).text;
        if (!(span_equal(a, u) && span_equal(b, v)) &&
            (alike(a, u) || alike(a, v) || alike(b, u) || alike(b, v)))
            return true;
    }
    return false;
}

static enum end_names naming_of(const struct sample *sample, size_t row)
{
    if (row >= sample->count || row_protects_name(sample, row))
        return NOT_END_NAMES;
    struct header header = header_of_row(sample, row);
    enum end_names naming = find_ends(&header);
    bool twin = naming == TWIN_WORDS || naming == TWIN_COLUMNS;
    struct span first = header.names[0].text;
    bool after_data = header.u > 0 && naming != DIRECTIONS && first.length && !is_word(first);
    if (!naming || after_data || (twin && row + 1 == sample->count) ||
        used_as_ids(sample, row, &header, twin ? same_family : span_equal))
        return NOT_END_NAMES;
    return naming;
}

/* pandas and R leave the index unnamed, and pandas numbers the columns that have no name. */
static bool marked_by_program(const struct sample *sample, size_t row)
{
    struct header header = header_of_row(sample, row);
    if (header.width > 2 && !header.names[0].text.length)
        return column_below(sample, row, 0).filled > 0;
    if (!span_is(header.names[0].text, "0") || !span_is(header.names[1].text, "1") ||
        sample->dialect.separator != ',' || row + 1 == sample->count)
        return false;
    if (!column_below(sample, row, 0).numbers && !column_below(sample, row, 1).numbers)
        return true;
    while (++row < sample->count)
        if (is_numeral(sample_field(sample, row, 2).text))
            return false;
    return span_is(header.names[2].text, "2");
}

/* Words above numbers or dates. With only two columns that must hold for both. */
static bool contrasts_with_data(const struct sample *sample, size_t row)
{
    struct header header = header_of_row(sample, row);
    if (!is_word(sample_field(sample, row, 0).text) || row_protects_name(sample, row) ||
        (sample->width > 1 && !is_word(sample_field(sample, row, 1).text)))
        return false;
    if (mostly_integers(sample, row + 1, 0, 1))
        return true;
    if (sample->width == 2 || used_as_ids(sample, row, &header, span_equal))
        return false;
    for (size_t column = 0; column < sample->width; column++) {
        struct column below = column_below(sample, row, column);
        if (is_word(sample_field(sample, row, column).text) && below.filled &&
            below.numbers + below.dates == below.filled)
            return true;
    }
    return false;
}

/* Two words that a CSV file never uses again, though its other names keep recurring. */
static bool stands_apart(const struct sample *sample, size_t row)
{
    enum { ENOUGH_ROWS = 8 };
    struct header header = header_of_row(sample, row);
    struct span u = header.names[0].text, v = header.names[1].text;
    struct sample below = *sample;
    below.first = row + 1;
    size_t rows = sample->count - below.first;
    if (!strchr(",;", sample->dialect.separator) || rows < ENOUGH_ROWS || !is_word(u) ||
        !is_word(v) || span_equal(u, v) || used_as_ids(sample, row, &header, same_family))
        return false;
    size_t ids =
        sample_shared(&below, 0, 0) + sample_shared(&below, 1, 1) - sample_shared(&below, 0, 1);
    return ids <= rows + 1;
}

static bool is_title(const struct sample *sample, size_t row)
{
    return row + 1 < sample->count && row < MOST_TITLES &&
           sample->rows[row].field_count != sample->width &&
           is_word(sample_field(sample, row, 0).text) && naming_of(sample, row) <= TWIN_WORDS &&
           !marked_by_program(sample, row);
}

static _Noreturn void ask_about_header(const struct sample *sample, const struct source *source,
                                       size_t row)
{
    fail_at(source, sample->rows[row].line, "'%.*s' could be a header or an edge; give --header=%s",
            SHOW(sample->rows[row].row.text),
            row ? "no, or put # before the lines above it" : "yes or --header=no");
}

static struct header take_header(struct sample *sample, size_t row)
{
    struct header header = header_of_row(sample, row);
    header.guessed = find_ends(&header) < DIRECTIONS;
    sample->first = row + 1;
    return header;
}

struct header header_find(struct sample *sample, const struct source *source, enum choice choice)
{
    size_t row = 0;
    while (choice != NO && is_title(sample, row))
        row++;
    if (choice == YES)
        return take_header(sample,
                           naming_of(sample, row) || marked_by_program(sample, row) ? row : 0);
    if (choice == INFER) {
        enum end_names naming = naming_of(sample, row);
        if (!naming && naming_of(sample, row + 1) == DIRECTIONS) {
            if (!is_word(sample_field(sample, row, 0).text) ||
                !mostly_integers(sample, row + 2, 0, 1))
                ask_about_header(sample, source, row + 1);
            return take_header(sample, row + 1);
        }
        if (naming > TWIN_WORDS || marked_by_program(sample, row) ||
            contrasts_with_data(sample, row))
            return take_header(sample, row);
        if (naming || stands_apart(sample, row))
            ask_about_header(sample, source, row);
        if (mostly_integers(sample, row, 0, 1) || span_starts(sample->rows[0].row.text, "sep="))
            sample->first = row;
    }
    if (sample->last_comment.length) {
        struct header header = header_of_comment(sample->last_comment, sample->dialect.separator);
        if (header.width == sample->width && find_ends(&header) > TWIN_WORDS)
            return header;
    }
    return (struct header){0};
}

bool sample_is_table(const struct sample *sample)
{
    struct span top = sample->top_comment;
    if (top.length < 2 || *top.start != '#' || top.start != sample->last_comment.start ||
        !isalpha((unsigned char)top.start[1]))
        return false;
    for (size_t i = 1; i < top.length; i++)
        if (!isalnum((unsigned char)top.start[i]) && !strchr("_\t", top.start[i]))
            return false;
    struct header header = header_of_comment(top, '\t');
    struct field fields[SAMPLE_FIELDS];
    const struct row *first = &sample->rows[0].row;
    struct row row = split_row((struct dialect){'\t', false}, first->text.start, first->next,
                               fields, SAMPLE_FIELDS);
    bool has_number = false;
    for (size_t column = 0; column < header.width; column++)
        has_number |= !is_word(fields[column].text);
    return row.width == header.width && has_number && find_ends(&header) == NOT_END_NAMES;
}

bool source_is_table(struct source *source)
{
    struct sample sample = sample_take(source, false);
    bool table = sample_is_table(&sample);
    sample_free(&sample);
    return table;
}
