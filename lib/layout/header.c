#include "layout/header.h"

#include "base/message.h"
#include "layout/vocabulary.h"
#include "text/dates.h"
#include "text/token.h"

enum { MOST_TITLES = 16 };

enum verdict { DATA, DOUBT, HEADER };

bool mostly_integers(const struct sample *sample, size_t first, size_t u, size_t v)
{
    size_t integers = 0;
    for (size_t row = first; row < sample->count; row++)
        integers += passes_for_integer(sample_text(sample, row, u)) &&
                    passes_for_integer(sample_text(sample, row, v)) &&
                    !row_protects_name(sample, row);
    return first < sample->count && 2 * integers > sample->count - first;
}

static bool is_word(struct span text)
{
    double value;
    return !is_missing(text) && !is_numeral(text) && !parse_real(text, &value) && !is_date(text);
}

struct header header_of_comment(const struct sample *sample)
{
    struct header header = {0};
    struct span comment = sample->last_comment;
    while (comment.length && strchr("#% \t", *comment.start))
        comment = span_from(comment, 1);
    if (comment.length)
        header.width = split_row(sample->dialect, comment.start, span_end(comment) + 1,
                                 header.names, SAMPLE_FIELDS)
                           .width;
    header.width = MIN(header.width, SAMPLE_FIELDS);
    return header;
}

struct pair_names header_pair(const struct header *header, size_t u, size_t v)
{
    struct pair_names pair = pair_names_of(header->names[u].text, header->names[v].text);
    bool together = v == u + 1 || header->width == 3,
         coordinates = u && span_is(header->names[u].text, "x");
    return !coordinates && (pair.naming != ROLE_WORDS || together) ? pair : (struct pair_names){0};
}

/* The strongest pair of names for the ends. Twins count only side by side. */
static enum naming naming_of(const struct header *header, size_t *u, size_t *v)
{
    enum naming best = NO_PAIR;
    for (size_t one = 0; one < header->width; one++)
        for (size_t other = one + 1; other < header->width; other++) {
            enum naming found = header_pair(header, one, other).naming;
            if (found > best && (found >= ROLE_WORDS || other == one + 1)) {
                best = found;
                *u = one;
                *v = other;
            }
        }
    return best;
}

static bool has_rising_numerals(const struct sample *sample, size_t first)
{
    uint64_t number = 0, least = 0;
    for (size_t row = first; row < sample->count; row++, least = number + 1)
        if (!parse_plain_integer(sample_text(sample, row, 0), &number) || number < least)
            return false;
    return first + 1 < sample->count;
}

/* R's write.table leaves the column of row numbers without a name, or even a field. */
struct header header_of_row(const struct sample *sample, size_t row)
{
    struct header header = {.width = sample->rows[row].field_count};
    struct field below = sample_field(sample, row + 1, 0);
    size_t u, v;
    for (size_t column = 0; column < SAMPLE_FIELDS; column++)
        header.names[column] = sample_field(sample, row, column);
    if (header.width > 1 && is_numeral(below.text) &&
        header.width + 1 == sample->rows[row + 1].field_count &&
        (below.quoted || (naming_of(&header, &u, &v) && has_rising_numerals(sample, row + 1)))) {
        memmove(header.names + 1, header.names, header.width++ * sizeof *header.names);
        header.names[0] = sample_field(sample, row, SAMPLE_FIELDS);
    }
    return header;
}

/* Whether later rows use these two names, or their likes, as ids. A repeated header does not. */
static bool used_as_ids(const struct sample *sample, size_t row, const struct header *header,
                        size_t u, size_t v, bool (*alike)(struct span, struct span))
{
    struct span one = header->names[u].text, other = header->names[v].text;
    while (++row < sample->count) {
        struct span a = sample_text(sample, row, u), b = sample_text(sample, row, v);
        if (!(span_equal(a, one) && span_equal(b, other)) &&
            (alike(a, one) || alike(a, other) || alike(b, one) || alike(b, other)))
            return true;
    }
    return false;
}

/* What the row's own words say. Between blanks, "from to" may well be two words of a text. */
static enum verdict by_wording(const struct sample *sample, size_t row)
{
    size_t u = 0, v = 1;
    if (row >= sample->count || row_protects_name(sample, row))
        return DATA;
    struct header header = header_of_row(sample, row);
    enum naming naming = naming_of(&header, &u, &v);
    bool twins = naming < ROLE_WORDS;
    if (!naming || (twins && row + 1 == sample->count) ||
        (naming != DIRECTIONS && u && header.names[0].text.length &&
         !is_word(header.names[0].text)))
        return DATA;
    if (!used_as_ids(sample, row, &header, u, v, twins ? same_family : span_equal))
        return naming == TWIN_WORDS ? DOUBT : HEADER;
    return naming != DIRECTIONS ? DATA : sample->dialect.separator == BLANKS ? DOUBT : HEADER;
}

/* pandas and R leave the index unnamed, and pandas numbers the columns that have no name. */
static enum verdict by_marks(const struct header *header, const struct survey *below)
{
    bool numbered = below->sample->dialect.separator == ',' && header->width > 1, unlike = false;
    static const char next_id[TEXT_SLACK] = "2";
    bool absent = below->rows > 1 && !survey_count(below, span_of(next_id));
    for (size_t i = 0; i < header->width && numbered; i++) {
        uint64_t number = 0;
        numbered = parse_plain_integer(header->names[i].text, &number) && number == i;
        unlike |= i > 1 && below->columns[i].filled && !below->columns[i].numerals;
        absent &= i > 1 || !survey_count(below, header->names[i].text);
    }
    unlike |= below->rows && !below->columns[0].numbers && !below->columns[1].numbers;
    if ((numbered && unlike) ||
        (header->width > 2 && !header->names[0].text.length && below->columns[0].filled))
        return HEADER;
    return numbered && absent ? DOUBT : DATA;
}

/* How a row of words differs from those below: they hold numbers, or values that keep recurring. */
static enum verdict by_contrast(const struct sample *sample, size_t row,
                                const struct header *header, const struct survey *below)
{
    if (!is_word(header->names[0].text) || row_protects_name(sample, row) ||
        (sample->width > 1 && !is_word(header->names[1].text)))
        return DATA;
    if (mostly_integers(sample, row + 1, 0, 1))
        return HEADER;
    if (sample->like_stream || used_as_ids(sample, row, header, 0, 1, span_equal))
        return DATA;
    bool enough = below->rows >= ENOUGH_ROWS,
         apart = !used_as_ids(sample, row, header, 0, 1, same_family);
    size_t recurring = 0;
    if (apart && below->rows &&
        (names(NODE, header->names[0].text) || names(NODE, header->names[1].text)))
        recurring = below->rows; /* a word for a column raises as much doubt */
    for (size_t i = 0; i < header->width; i++) {
        const struct column *c = &below->columns[i];
        bool unique = is_word(header->names[i].text) &&
                      survey_count(below, header->names[i].text) <= below->rows / 64;
        bool few_kinds = i > 1 && c->filled && ENOUGH_ROWS * c->distinct <= c->filled;
        if (unique && (enough || sample->width > 2 || names(ID, header->names[i].text)) &&
            c->filled &&
            (c->content != NAMES || (few_kinds && !survey_count(below, header->names[i].text))))
            return HEADER;
        apart &= unique;
    }
    for (size_t other = row + 1; other < sample->count && apart; other++) {
        bool recurs = false;
        for (size_t i = 0; i < header->width; i++)
            recurs |= survey_count(below, sample_text(sample, other, i)) > 1;
        recurring += recurs;
    }
    return apart && (enough || sample->width > 2) && 2 * recurring > below->rows ? DOUBT : DATA;
}

static enum verdict judge(const struct sample *sample, size_t row, const char *time_format)
{
    struct header header = header_of_row(sample, row);
    enum verdict wording = by_wording(sample, row);
    if (wording == HEADER || (sample->like_stream && is_numeral(header.names[0].text)))
        return wording;
    struct survey *below = survey_of(sample, row + 1, time_format);
    enum verdict marks = by_marks(&header, below);
    enum verdict contrast = marks ? marks : by_contrast(sample, row, &header, below);
    survey_free(below);
    return MAX(wording, contrast);
}

static bool is_title(const struct sample *sample, size_t row)
{
    if (row + 1 >= sample->count || row >= MOST_TITLES)
        return false;
    size_t width = header_of_row(sample, row).width;
    bool over_gaps = width > sample->width && width == sample->rows[row + 1].row.separators + 1;
    return width != sample->width && !over_gaps && is_word(sample_text(sample, row, 0)) &&
           by_wording(sample, row) != HEADER;
}

/* A title may be as wide as the header under it. Moves `row` on to such a header. */
static enum verdict pass_wide_title(const struct sample *sample, size_t *row, enum verdict verdict)
{
    size_t title = *row, next = title + 1;
    if (by_wording(sample, next) != HEADER)
        return verdict;
    *row += verdict == HEADER && by_wording(sample, title) != HEADER;
    if (verdict || sample->like_stream ||
        pair_names_of(sample_text(sample, next, 0), sample_text(sample, next, 1)).naming !=
            DIRECTIONS)
        return verdict;
    *row = next;
    return is_word(sample_text(sample, title, 0)) && mostly_integers(sample, next + 1, 0, 1)
               ? HEADER
               : DOUBT;
}

/* Titles are passed over only on the way to a header or to integers; else they may be nodes. */
struct header header_find(struct sample *sample, const struct read_options *options)
{
    size_t row = 0, u, v;
    while (options->header != NO && is_title(sample, row))
        row++;
    enum verdict verdict = options->header == NO ? DATA : judge(sample, row, options->time_format);
    if (options->header == YES) {
        row = verdict || sample->rows[0].field_count == 1 ? row : 0;
        verdict = HEADER;
    } else if (options->header == INFER) {
        verdict = pass_wide_title(sample, &row, verdict);
    }
    if (verdict == DOUBT)
        refuse_row(sample, row,
                   row ? "could be a header or an edge; give --header=no, or put # before the "
                         "lines above it"
                       : "could be a header or an edge; give --header=yes or --header=no");
    if (verdict == HEADER && (sample->first = row + 1) == sample->count)
        refuse_row(sample, row,
                   "is a header with no data under it; give --header=no if it is an edge");
    if (verdict == HEADER)
        return header_of_row(sample, row);
    if (mostly_integers(sample, row, 0, 1) || span_starts(sample->rows[0].row.text, "sep="))
        sample->first = row;
    struct header comment = header_of_comment(sample);
    return comment.width == sample->width && naming_of(&comment, &u, &v) > (comment.width == 2)
               ? comment
               : (struct header){0};
}

struct sizes sizes_find(struct sample *sample)
{
    const struct sample_row *top = &sample->rows[sample->first];
    size_t rows = sample->count - sample->first;
    size_t lines = rows > 2 && top[0].field_count == 1 && top[1].field_count == 1 ? 2 : 1;
    struct sizes sizes = {.line = top->line, .count = lines * top->field_count};
    if (sample->like_stream || sizes.count > LENGTH(sizes.numbers) || rows == 1)
        return (struct sizes){0};
    for (size_t i = 0; i < sizes.count; i++)
        if (!parse_plain_integer(sample_text(sample, sample->first + i % lines, i / lines),
                                 &sizes.numbers[i]))
            return (struct sizes){0};
    sizes.skipped = sizes.count > 1;
    for (size_t row = sample->first + lines; row < sample->count; row++) {
        sizes.skipped &= sample->rows[row].field_count != top->field_count;
        for (size_t end = 0; end < 2 && sample->rows[row].field_count > 1; end++) {
            uint64_t id;
            if (!parse_plain_integer(sample_text(sample, row, end), &id) || id > sizes.numbers[0])
                return (struct sizes){0};
        }
    }
    sample->first += sizes.skipped ? lines : 0;
    return sizes;
}

static bool has_columns(const struct header *header, const char *list, size_t *columns)
{
    size_t before = NO_COLUMN; /* a name that is given twice means two columns of that name */
    for (struct span rest = span_of(list), name; span_next(&rest, ',', &name);
         before = *columns++) {
        *columns = NO_COLUMN;
        for (size_t i = header->width; i--;)
            if (i != before && same_word(header->names[i].text, name) &&
                (*columns == NO_COLUMN || span_equal(header->names[i].text, name) ||
                 !span_equal(header->names[*columns].text, name)))
                *columns = i;
        if (*columns == NO_COLUMN)
            return false;
    }
    return true;
}

struct header header_with(struct sample *sample, const char *list, size_t columns[3])
{
    struct header header = header_of_comment(sample);
    while (!has_columns(&header, list, columns)) {
        size_t row = 0;
        while (is_title(sample, row))
            row++;
        if (sample->first > row + 1 || sample->first + 1 >= sample->count)
            fail_at(sample->source, sample->rows[row].line,
                    "--fields %s: no header has such columns; the first row is '%.*s'", list,
                    (int)MIN(sample->rows[row].row.text.length, 400),
                    sample->rows[row].row.text.start);
        header = header_of_row(sample, sample->first++);
    }
    return header;
}
