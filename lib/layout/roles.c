#include "layout/roles.h"

#include "layout/vocabulary.h"
#include "text/token.h"

struct evidence {
    const struct sample *sample;
    const struct header *header;
    const struct source *source;
    struct column columns[SAMPLE_FIELDS];
};

static _Noreturn void ask(const struct evidence *e, const char *doubt, const char *other_reading)
{
    const struct sample_row *row = &e->sample->rows[e->sample->first];
    fail_at(e->source, row->line, "in '%.*s', %s; give --fields %s if so, or --fields u,v if not",
            SHOW(row->row.text), doubt, other_reading);
}

static bool all_dates(struct column column)
{
    return nearly_all(column.dates, column.filled);
}

static bool all_epochs(struct column column)
{
    return nearly_all(column.epochs, column.filled);
}

static bool all_numbers(struct column column)
{
    return nearly_all(column.numbers, column.filled);
}

static bool all_integers(struct column column)
{
    return nearly_all(column.integers, column.filled);
}

static bool all_words(struct column column)
{
    return column.filled && !column.numbers && !column.dates;
}

static bool is_named_time(const struct evidence *e, size_t column)
{
    return column < e->header->width && names_time(e->header->names[column].text);
}

/* The time of day that blanks have split from its date. */
static bool is_clock(const struct evidence *e, size_t column)
{
    double seconds;
    return column > 0 && all_dates(e->columns[column - 1]) &&
           parse_clock(sample_field(e->sample, e->sample->first, column).text, &seconds);
}

static bool is_index(const struct evidence *e)
{
    struct span name = e->header->names[0].text;
    return e->header->width > 2 && names_index(name) &&
           (!name.length || e->columns[0].counting ||
            (e->columns[0].rising &&
             sample_shared(e->sample, 0, 0) == e->sample->count - e->sample->first));
}

/* Whether two columns could be the two ends in one network, by their range and variety. */
static bool look_alike(const struct evidence *e, size_t one, size_t other)
{
    struct column a = e->columns[one], b = e->columns[other];
    size_t ones = sample_shared(e->sample, one, one),
           others = sample_shared(e->sample, other, other);
    bool variety = 3 * MIN(ones, others) >= MAX(ones, others);
    if (all_words(a) && all_words(b))
        return variety;
    return variety && all_integers(a) && all_integers(b) &&
           2 * MIN(a.max, b.max) >= MAX(a.max, b.max);
}

/* Times since 1970 stand out, unless the ids are as large. */
static bool starts_with_epoch(const struct evidence *e, size_t first)
{
    const struct column *c = e->columns + first;
    if (!all_epochs(c[0]) || (all_numbers(c[2]) && !all_integers(c[2])))
        return false;
    if (!all_numbers(c[1]) || 4 * c[1].max < c[0].min || !all_integers(c[0]))
        return true;
    if (sample_shared(e->sample, first, first + 1) || !all_numbers(c[2]) || 4 * c[2].max < c[1].max)
        return false;
    if (!sample_shared(e->sample, first + 1, first + 2) && !all_epochs(c[2]))
        ask(e, "the first field may be a time", "t,u,v");
    return sample_shared(e->sample, first + 1, first + 2) > 0;
}

/* Small times are sorted, but so is many an edge list with weights. */
static bool starts_with_small_time(const struct evidence *e, size_t first)
{
    enum { ENOUGH_ROWS = 20, ENOUGH_IDS = 8 };
    const struct column *c = e->columns + first;
    if (!c[0].rising || (c[2].rising && c[2].filled >= ENOUGH_ROWS) ||
        !look_alike(e, first + 1, first + 2))
        return false;
    size_t ids = sample_shared(e->sample, first + 2, first + 2);
    size_t shared = sample_shared(e->sample, first + 1, first + 2);
    if (!all_integers(c[0]) || (all_words(c[1]) && shared))
        return true;
    bool apart = shared && c[0].filled > 2 && c[0].max > 2 * c[1].max &&
                 !sample_shared(e->sample, first, first + 1);
    if (apart || (c[0].filled >= ENOUGH_ROWS && ids >= ENOUGH_IDS))
        ask(e, "the first field is sorted and may be a time or a row number", "t,u,v");
    return false;
}

/* The first two fields have no id in common, and the third looks like the partner of one. */
static void refuse_unlikely_ends(const struct evidence *e)
{
    const struct column *c = e->columns;
    const struct sample *sample = e->sample;
    if (sample_shared(sample, 0, 1))
        return;
    if (all_epochs(c[1]) && all_integers(c[0]) && 4 * c[0].max < c[1].min && look_alike(e, 0, 2))
        ask(e, "the second field may be a time", "u,t,v");
    bool arrow = span_among(sample_field(sample, sample->first, 1).text, "-> -- <-> => -");
    if (arrow || (all_words(c[1]) && sample_shared(sample, 0, 2) && look_alike(e, 0, 2)))
        ask(e, "the second field may be the kind of link", "u,-,v");
    if (all_integers(c[0]) != all_integers(c[1]) && sample_shared(sample, 1, 2) &&
        look_alike(e, 1, 2) && (!all_words(c[0]) || sample_shared(sample, 0, 0) <= 2))
        ask(e, "the first field may be no node", "-,u,v");
}

static void infer_ends(const struct evidence *e, struct roles *roles)
{
    size_t candidates[SAMPLE_FIELDS], count = 0;
    for (size_t column = is_index(e); column < e->sample->width; column++)
        if (!is_named_time(e, column) && !all_dates(e->columns[column]) && !is_clock(e, column))
            candidates[count++] = column;
    if (count < 2)
        return;
    size_t first = candidates[0];
    bool three =
        count > 2 && candidates[2] == first + 2 && candidates[count - 1] == first + count - 1;
    if (three && first == is_index(e) &&
        (starts_with_epoch(e, first) || starts_with_small_time(e, first))) {
        *roles = (struct roles){first + 1, first + 2, first};
        return;
    }
    if (three && first == 0)
        refuse_unlikely_ends(e);
    roles->u = first;
    roles->v = candidates[1];
}

/* A name is the best sign of a time, a date the next, and the size of the numbers the last. */
static size_t infer_time(const struct evidence *e, struct roles ends)
{
    size_t best = NO_COLUMN, best_sign = 0;
    for (size_t column = 0; column < MAX(e->sample->width, e->header->width); column++) {
        struct column c = e->columns[column];
        bool quantity = column < e->header->width && names_quantity(e->header->names[column].text);
        size_t sign = all_dates(c) ? 2 : all_epochs(c) && !quantity;
        if (is_named_time(e, column) && c.filled)
            sign += 3;
        if (sign > best_sign && column != ends.u && column != ends.v) {
            best = column;
            best_sign = sign;
        }
    }
    return best;
}

struct roles roles_infer(const struct sample *sample, const struct header *header,
                         const struct source *source)
{
    struct roles roles = {0, 1, NO_COLUMN};
    if (header->has_ends &&
        names_direction(header->names[header->v].text, header->names[header->u].text))
        roles = (struct roles){header->v, header->u, NO_COLUMN};
    else if (header->has_ends)
        roles = (struct roles){header->u, header->v, NO_COLUMN};
    if (MAX(sample->width, header->width) < 3)
        return roles;
    struct evidence e = {.sample = sample, .header = header, .source = source};
    for (size_t column = 0; column < MAX(sample->width, header->width); column++)
        e.columns[column] = sample_column(sample, column);
    if (!header->has_ends)
        infer_ends(&e, &roles);
    if (roles.time == NO_COLUMN)
        roles.time = infer_time(&e, roles);
    return roles;
}

void text_add_roles(struct text *text, struct roles roles)
{
    size_t last = MAX(MAX(roles.u, roles.v), roles.time == NO_COLUMN ? 0 : roles.time);
    for (size_t column = 0; column <= last; column++)
        text_printf(text, "%s%s", column ? "," : "",
                    column == roles.u      ? "u"
                    : column == roles.v    ? "v"
                    : column == roles.time ? "t"
                                           : "-");
}
