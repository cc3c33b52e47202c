#include "layout/separator.h"

#include "text/dates.h"
#include "text/token.h"

enum { TRIAL_ROWS = 256, TRIAL_WIDTHS = 64, BLANKS_HANDICAP = 4 };

struct trial {
    char separator;
    size_t rows, numeric, alike; /* rows in all, with two numbers first, and split alike */
    bool seen, shares;           /* whether any row is split, and any id is at both ends */
    size_t holding; /* rows of the first's width whose ends both hold another separator */
    char last_byte; /* of every row, or NUL */
};

static bool is_number_or_date(struct span text)
{
    double value;
    return parse_real(text, &value) || is_date(text);
}

static bool leaves_quote_open(struct field field)
{
    bool open = false;
    for (size_t i = 0; i < field.text.length; i++)
        open ^= field.text.start[i] == '"';
    return open;
}

static struct trial try_separator(struct dialect dialect, struct span text, char other_separator)
{
    struct trial trial = {dialect.separator};
    size_t by_width[TRIAL_WIDTHS] = {0}, first_width = 0;
    struct field ends[TRIAL_ROWS][2];
    struct row row = {.next = text.start};
    while (row.next < span_end(text) && trial.rows < TRIAL_ROWS && row.fault != ROW_OPEN_QUOTE) {
        const struct field *two = ends[trial.rows];
        row = split_row(dialect, row.next, span_end(text), ends[trial.rows], 2);
        if (!row.width)
            continue;
        char last = span_end(row.text)[-1];
        if (dialect.separator == ',' && span_contains(two[0].text, " {") && last == '}')
            return (struct trial){0}; /* the commas of NetworkX's attributes */
        trial.last_byte =
            (char)(two[0].quoted || (trial.rows && last != trial.last_byte) ? 0 : last);
        first_width = trial.rows ? first_width : row.width;
        trial.holding += row.width == first_width &&
                         memchr(two[0].text.start, other_separator, two[0].text.length) &&
                         memchr(two[1].text.start, other_separator, two[1].text.length);
        if (strchr(",;|", dialect.separator) && leaves_quote_open(two[0]))
            row.width = row.separators = 0;
        trial.seen |= row.separators > 0;
        trial.numeric += is_number_or_date(two[0].text) && is_number_or_date(two[1].text) &&
                         !(dialect.separator == BLANKS &&
                           is_date(two[0].text)); /* a date has blanks of its own */
        bool may_vary = dialect.separator == '\t' || dialect.separator == BLANKS;
        size_t *same = &by_width[may_vary ? 0 : MIN(row.separators, TRIAL_WIDTHS - 1)];
        *same += row.width > 1;
        trial.alike = MAX(trial.alike, *same);
        for (size_t other = 0; other < trial.rows && row.width > 1 && !trial.shares; other++)
            trial.shares = span_equal(two[0].text, ends[other][1].text) ||
                           span_equal(two[1].text, ends[other][0].text);
        trial.rows++;
    }
    return trial;
}

/*
 * The first separator that splits most rows alike is best. Names hold blanks, so those must split
 * many times more. But a later one wins if the earlier proves to be part of the ids, which only
 * then recur at both ends, as in gi|1 gi|2.
 */
static bool splits_better(struct trial trial, struct trial best)
{
    bool blanks = trial.separator == BLANKS;
    bool best_cuts_ids =
        trial.shares && !best.shares && best.separator != '\t' && trial.holding == trial.rows;
    return trial.alike > (blanks ? BLANKS_HANDICAP : 1) * best.alike || best_cuts_ids ||
           (!best.alike && trial.seen && !blanks);
}

/* A separator that leaves two numbers on half of the rows beats any other evidence. */
static char choose_separator(struct span text, bool hashtags)
{
    struct trial by_shape = {BLANKS}, by_numbers = {0};
    size_t most_numeric = 0;
    for (const char *separator = "\t;,| "; *separator; separator++) {
        struct trial trial =
            try_separator((struct dialect){*separator, hashtags}, text, by_shape.separator);
        if (trial.numeric > most_numeric && 2 * trial.numeric >= trial.rows)
            by_numbers = trial;
        most_numeric = MAX(most_numeric, trial.numeric);
        if (splits_better(trial, by_shape))
            by_shape = trial;
        if (*separator == '\t' && trial.numeric == trial.rows)
            break;
    }
    return (by_numbers.numeric ? by_numbers : by_shape).separator;
}

struct dialect choose_dialect(struct span text, const struct read_options *options)
{
    struct dialect dialect = {.hashtags = options->ids == IDS_NAMES};
    if (options->separator) {
        dialect.separator = *options->separator;
        dialect.more = span_of(options->separator + 1);
    } else {
        dialect.separator = choose_separator(text, dialect.hashtags);
    }
    char last = try_separator(dialect, text, '\0').last_byte;
    if ((last == ';' || last == ',') && last != dialect.separator && !dialect.hashtags)
        dialect.terminator = last;
    return dialect;
}
