/*
 * The evidence that two columns are the ends of one graph is that the same ids occur in both. A
 * pair is therefore judged by the number of different ids that its columns share.
 */
#include "layout/ends.h"

#include "layout/question.h"
#include "layout/sense.h"
#include "layout/time_column.h"

enum {
    CHANCE_MEETINGS = 2, /* the small integers that any two columns may well have in common */
    VARIETY_RATIO = 4,   /* the ends differ less in variety, unless the file is sorted by one */
};

static bool holds_ids(const struct column *column)
{
    return column->content == INTEGERS || column->content == NAMES;
}

bool could_be_ends(const struct survey *survey, size_t u, size_t v)
{
    const struct column *a = &survey->columns[u], *b = &survey->columns[v];
    const struct column *poor = a->distinct < b->distinct ? a : b, *rich = poor == a ? b : a;
    return holds_ids(a) && holds_ids(b) && (a->content == b->content || a->shared[v]) &&
           (is_epoch(a) == is_epoch(b) || a->shared[v]) &&
           (poor->grouped || VARIETY_RATIO * poor->distinct >= rich->distinct);
}

/* Dates, and what the header calls a time, a quantity or a row number, are no candidates. */
static bool is_set_aside(struct evidence e, size_t column)
{
    const struct column *c = column_at(e, column);
    return c->content == DATES || (c->content == NOTHING && column > 1) ||
           (c->content != NAMES &&
            (column_names(e, column, TIME) || column_names(e, column, QUANTITY))) ||
           (column_names(e, column, INDEX) && never_repeats(c));
}

static size_t next_candidate(struct evidence e, size_t column)
{
    while (column < e.survey->sample->widest && is_set_aside(e, column))
        column++;
    return column < e.survey->sample->widest ? column : NO_COLUMN;
}

static struct roles candidates_from(struct evidence e, size_t column)
{
    size_t u = next_candidate(e, column), v = u == NO_COLUMN ? u : next_candidate(e, u + 1);
    return v == NO_COLUMN ? NO_ROLES : ends_at(u, v);
}

/* A counter has every small integer, so what it shares with another column means nothing. */
static bool counts_rows(struct evidence e, size_t column)
{
    return column_at(e, column)->counting && has_enough_rows(e.survey);
}

bool is_candidate_pair(struct evidence e, size_t u, size_t v)
{
    const struct sample *sample = e.survey->sample;
    bool copies = true;
    for (size_t row = e.survey->first; row < sample->count && copies; row++)
        copies = span_equal(sample_text(sample, row, u), sample_text(sample, row, v));
    return !copies && could_be_ends(e.survey, u, v) && !is_set_aside(e, u) && !is_set_aside(e, v) &&
           !counts_rows(e, u) && !counts_rows(e, v);
}

bool is_triple(const struct survey *survey)
{
    const struct column *c = survey->columns;
    bool numbers_vary =
        c[1].distinct < c[2].distinct && c[2].distinct > SCALE_VALUES && !c[0].counting;
    bool middle_is_foreign = c[1].content == NAMES && !c[1].shared[0] && !c[1].shared[2];
    return survey->sample->widest == 3 && middle_is_foreign && c[0].shared[2] &&
           (c[2].content == NAMES || (numbers_vary && could_be_ends(survey, 0, 2)));
}

/*
 * Whether a pair among the columns from `first` on shares more ids: twice as many, if `pair` could
 * be the ends. Measurements share numbers by chance, so they are no rivals of names that are well
 * shared, or that the header calls the ends.
 */
static bool has_likelier_rival(struct evidence e, struct roles pair, size_t first, bool named)
{
    const struct column *c = e.survey->columns;
    bool plausible = could_be_ends(e.survey, pair.u, pair.v);
    size_t own = counts_rows(e, pair.u) || counts_rows(e, pair.v) ? 0 : shared(e, pair);
    bool sure_names = c[pair.u].content == NAMES && (named || own > SCALE_VALUES);
    size_t least_variety = named ? MAX(c[pair.u].distinct, c[pair.v].distinct) / 2 : 0;
    for (size_t u = first; u < e.survey->sample->widest; u++) {
        bool numbers = c[u].content == INTEGERS;
        size_t to_beat = plausible ? 2 * own + (numbers ? CHANCE_MEETINGS : 0) : own;
        for (size_t v = u + 1; v < e.survey->sample->widest; v++)
            if (c[u].shared[v] > to_beat && MAX(c[u].distinct, c[v].distinct) >= least_variety &&
                is_candidate_pair(e, u, v) &&
                !(numbers && sure_names && !naming_of_pair(e, ends_at(u, v))))
                return true;
    }
    return false;
}

/* Whether to disregard a pair of names that does not start at the leading column. */
static bool is_misleading(struct evidence e, struct named_pair pair)
{
    const struct sample *sample = e.survey->sample;
    const struct header *header = e.header;
    size_t last_row_fields = sample->rows[sample->count - 1].row.separators + 1;
    bool too_many_names = header->width > MAX(sample->width, last_row_fields);
    bool list_goes_on = are_twins(pair.names.naming) && pair.v + 1 < header->width &&
                        same_family(header->names[pair.v].text, header->names[pair.v + 1].text);
    bool opens_with_source = pair.u == 0 && pair.names.subject == OF_NODES;
    return too_many_names || list_goes_on ||
           !(opens_with_source || holds_ids(column_at(e, pair.u)));
}

/* The pair whose names have the most exact subject. Of equals only the `leading` one will do. */
static struct roles best_named(struct evidence e, struct roles leading, struct pair_names *found)
{
    struct roles best = NO_ROLES;
    *found = (struct pair_names){0};
    for (struct named_pair pair = {0}; next_named_pair(e.header, &pair);) {
        if (pair.u != leading.u && is_misleading(e, pair))
            continue;
        if (!found->naming || pair.names.subject > found->subject) {
            best = ends_at(pair.u, pair.v);
            *found = pair.names;
        } else if (pair.names.subject == found->subject && !same_ends(best, leading)) {
            best = NO_ROLES;
        }
    }
    return best;
}

/*
 * Names of the nodes themselves (source, to_id) are believed unless the ids speak for the first
 * columns. Vaguer ones (from_kind, user) only if the ids speak for them.
 */
static bool believes_header(struct evidence e, struct roles named, struct pair_names names,
                            struct roles leading)
{
    bool leads = same_ends(named, leading), exact = names.subject != OF_ANYTHING;
    bool likeliest = !has_likelier_rival(e, named, 0, true);
    bool alone_shares = leading.u == NO_COLUMN || (shared(e, named) && !shared(e, leading));
    if (exact && (leads || likeliest))
        return true;
    if (likeliest && (alone_shares || (leads && names.naming != ROLE_WORDS)))
        return true;
    if (exact || (leading.u != NO_COLUMN && names.naming != ROLE_WORDS &&
                  shared(e, named) > shared(e, leading)))
        ask_for_fields(e, "the header and the ids point to different columns", named);
    return false;
}

/* A table of nodes starts with a counter too, so the next two columns must prove to be ends. */
static bool follow_as_ends(struct evidence e, size_t counter, struct roles next)
{
    const struct column *u = column_at(e, next.u), *v = column_at(e, next.v);
    bool few_rows = !has_enough_rows(e.survey);
    if (!e.header->width || column_names(e, counter, INDEX))
        return few_rows || shared(e, next) || MIN(u->distinct, v->distinct) > SCALE_VALUES;
    if (naming_of_pair(e, next)) /* but x and y are coordinates */
        return header_pair(e.header, next.u, next.v).naming;
    return few_rows || (column_names(e, next.u, ID) && column_names(e, next.v, ID)) ||
           (u->content == NAMES ? shared(e, next) > 0
                                : over_half(shared(e, next), MAX(u->distinct, v->distinct)));
}

/* An id of the row itself: it never repeats, and is in order or is foreign to the next column. */
static bool numbers_the_rows(struct evidence e, struct roles first)
{
    const struct column *c = column_at(e, first.u);
    bool called_id = never_repeats(c) && column_names(e, first.u, ID);
    bool foreign = has_enough_rows(e.survey) && !shared(e, first);
    return (called_id && c->rising) || ((called_id || c->counting) && foreign);
}

/* A first column of times or row numbers is passed over where the next two are the better pair. */
static struct roles pass_over_first(struct evidence e, struct roles first)
{
    struct roles next = candidates_from(e, first.v);
    if (next.u == NO_COLUMN)
        return first;
    const struct column *c = column_at(e, first.u), *u = column_at(e, next.u),
                        *v = column_at(e, next.v);
    bool names_to_ids = u->content == NAMES && v->content == INTEGERS && v->distinct > SCALE_VALUES;
    bool plausible =
        could_be_ends(e.survey, next.u, next.v) || shared(e, next) > SCALE_VALUES || names_to_ids;
    if (plausible && numbers_the_rows(e, first)) {
        if (!follow_as_ends(e, first.u, next))
            ask_about_nodes(e, NO_ROLES);
        return next;
    }
    bool unlike = c->content != u->content || is_epoch(c) != is_epoch(u);
    bool sorted_apart = c->rising && unlike;
    if (shared(e, first) || !(is_epoch(c) || sorted_apart))
        return first;
    next.time = c->counting ? NO_COLUMN : first.u;
    if (plausible && (shared(e, next) || (is_epoch(c) && sorted_apart)))
        return next;
    if (is_epoch(c) && (unlike || VARIETY_RATIO * v->max > u->max))
        ask_for_fields(e, "the first field may be a time", first);
    return first;
}

/* One word or sign, such as "knows" or "->", between two columns of a kind. */
static bool has_constant_link(struct evidence e, struct roles pair, size_t third)
{
    const struct column *link = column_at(e, pair.v);
    char start = *sample_text(e.survey->sample, e.survey->first, pair.v).start;
    return link->content == NAMES && link->distinct == 1 &&
           column_at(e, third)->content == column_at(e, pair.u)->content &&
           (e.survey->rows > 1 || ispunct((unsigned char)start));
}

/* A sample shows few of the values of a column by which the file is sorted. */
static bool could_replace_end(const struct column *other, const struct column *u,
                              const struct column *v)
{
    size_t variety = u->grouped   ? v->distinct
                     : v->grouped ? u->distinct
                                  : MIN(u->distinct, v->distinct);
    bool same_kind = other->content == u->content || other->content == v->content;
    bool is_scale = other->content != NAMES && other->distinct <= SCALE_VALUES;
    return same_kind && !is_scale && !is_epoch(other) && over_half(other->distinct, variety);
}

/* Ends with no id in common are taken only where the file offers no choice. */
static void check_disjoint(struct evidence e, struct roles pair)
{
    size_t third = next_candidate(e, pair.v + 1);
    if (third != NO_COLUMN && has_constant_link(e, pair, third))
        ask_for_fields(e, "the second field may be the kind of link", ends_at(pair.u, third));
    for (size_t i = third; i != NO_COLUMN && has_enough_rows(e.survey);
         i = next_candidate(e, i + 1))
        if (could_replace_end(column_at(e, i), column_at(e, pair.u), column_at(e, pair.v)))
            ask_for_fields(e, "the first two fields have no id in common", pair);
}

static struct roles ends_of(struct evidence e, bool vouched)
{
    struct pair_names names;
    struct roles pair = candidates_from(e, 0), named = best_named(e, pair, &names);
    if (is_triple(e.survey) && (named.u == NO_COLUMN || names.naming != DIRECTIONS))
        return ends_at(0, 2);
    if (named.u != NO_COLUMN && believes_header(e, named, names, pair))
        return names.reversed ? ends_at(named.v, named.u) : named;
    if (pair.u == NO_COLUMN)
        ask_for_fields(e, "there are no two columns of ids", NO_ROLES);
    pair = pass_over_first(e, pair);
    if (!vouched)
        check_sense(e, pair);
    if (has_likelier_rival(e, pair, pair.u, false))
        ask_for_fields(e, "other fields than the first two are likelier to be the ends", pair);
    bool is_named = same_ends(named, pair);
    check_not_nodes(e, pair, is_named);
    const struct column *u = column_at(e, pair.u), *v = column_at(e, pair.v);
    if (counts_rows(e, pair.u) && v->counting && u->min == v->min)
        ask_for_fields(e, "the first two fields are the same", candidates_from(e, pair.v));
    if (!is_named && !shared(e, pair))
        check_disjoint(e, pair);
    return pair;
}

struct roles roles_infer(struct evidence e, bool vouched)
{
    if (e.survey->sample->widest <= 2 && (!e.header->width || e.survey->sample->widest == 1))
        return ends_at(0, 1);
    struct roles roles = ends_of(e, vouched);
    check_not_labels(e, roles);
    check_not_melted(e, roles);
    size_t time = time_column(e, roles);
    roles.time = time == NO_COLUMN ? roles.time : time;
    return roles;
}
