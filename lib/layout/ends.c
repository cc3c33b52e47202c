/*
 * The evidence that two columns are the ends of one graph is that the same ids occur in both. A
 * pair is therefore judged by the number of different ids that its columns share.
 */
#include "layout/ends.h"

#include "layout/question.h"
#include "text/dates.h"

enum {
    CHANCE_MEETINGS = 2, /* the small integers that any two columns may well have in common */
    SCALE_VALUES = 10,   /* the most that a column of ratings or signs has */
    VARIETY_RATIO = 4,   /* the ends differ less in variety, unless the file is sorted by one */
};

static const struct roles NO_ROLES = {NO_COLUMN, NO_COLUMN, NO_COLUMN};

bool column_names(struct evidence e, size_t column, enum topic topic)
{
    return column < e.header->width && names(topic, e.header->names[column].text);
}

static size_t shared(struct evidence e, struct roles pair)
{
    return e.survey->columns[pair.u].shared[pair.v];
}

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
    const struct column *c = &e.survey->columns[column];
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
    return v == NO_COLUMN ? NO_ROLES : (struct roles){u, v, NO_COLUMN};
}

/* A counter has every small integer, so what it shares with another column means nothing. */
static bool counts_rows(struct evidence e, size_t column)
{
    return e.survey->columns[column].counting && e.survey->rows >= ENOUGH_ROWS;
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

/*
 * Whether a pair among the columns from `first` on shares more ids: twice as many, if `pair` could
 * be the ends. Pairs with fewer than `least` different values do not count.
 */
static bool has_likelier_rival(struct evidence e, struct roles pair, size_t first, size_t least)
{
    const struct column *c = e.survey->columns;
    bool plausible = could_be_ends(e.survey, pair.u, pair.v);
    size_t own = counts_rows(e, pair.u) || counts_rows(e, pair.v) ? 0 : shared(e, pair);
    for (size_t u = first; u < e.survey->sample->widest; u++)
        for (size_t v = u + 1; v < e.survey->sample->widest; v++) {
            size_t chance = c[u].content == INTEGERS ? CHANCE_MEETINGS : 0;
            if (c[u].shared[v] > (plausible ? 2 * own + chance : own) &&
                MAX(c[u].distinct, c[v].distinct) >= least && is_candidate_pair(e, u, v))
                return true;
        }
    return false;
}

/* The pair that the header names best. Of equals only the `leading` one will do. */
static struct roles named_pair(struct evidence e, struct roles leading, struct pair_names *found)
{
    struct roles best = NO_ROLES;
    int best_rank = 0;
    for (size_t u = 0; u < e.header->width; u++)
        for (size_t v = u + 1; v < e.header->width; v++) {
            struct pair_names pair =
                pair_names_of(e.header->names[u].text, e.header->names[v].text);
            int rank = pair.naming ? 1 + (int)pair.subject : 0;
            if (!rank || rank < best_rank || (pair.naming == ROLE_WORDS && v != u + 1) ||
                (u != leading.u && (u || pair.subject != OF_NODES) &&
                 !holds_ids(&e.survey->columns[u])))
                continue;
            if (rank > best_rank) {
                best = (struct roles){u, v, NO_COLUMN};
                *found = pair;
            } else if (best.u != leading.u || best.v != leading.v) {
                best = NO_ROLES;
            }
            best_rank = rank;
        }
    return best;
}

/* A first column of times or row numbers is passed over where the next two are the better pair. */
static struct roles pass_over_first(struct evidence e, struct roles first)
{
    struct roles next = candidates_from(e, first.v);
    if (next.u == NO_COLUMN)
        return first;
    const struct column *c = &e.survey->columns[first.u], *u = &e.survey->columns[next.u],
                        *v = &e.survey->columns[next.v];
    bool is_index = c->rising && never_repeats(c) && column_names(e, first.u, ID);
    bool unlike = c->content != u->content || is_epoch(c) != is_epoch(u) || counts_rows(e, first.u);
    if (!is_index && (shared(e, first) || !(is_epoch(c) || (c->rising && unlike))))
        return first;
    bool plausible = could_be_ends(e.survey, next.u, next.v) || shared(e, next) > SCALE_VALUES ||
                     (u->content == NAMES && v->content == INTEGERS && v->distinct > SCALE_VALUES);
    bool in_order = counts_rows(e, first.u) || (is_epoch(c) && c->rising && unlike);
    next.time = is_index || c->counting ? NO_COLUMN : first.u;
    if (plausible && (is_index || in_order || shared(e, next)))
        return next;
    if (is_epoch(c) && (unlike || VARIETY_RATIO * v->max > u->max))
        ask_for_fields(e, "the first field may be a time", first);
    return first;
}

/* Ends with no id in common are taken only where the file offers no choice, and is no list of
 * nodes. */
static void check_disjoint(struct evidence e, struct roles pair)
{
    const struct column *c = e.survey->columns, *u = &c[pair.u], *v = &c[pair.v];
    size_t third = next_candidate(e, pair.v + 1);
    if (third != NO_COLUMN && v->content == NAMES && v->distinct == 1 &&
        c[third].content == u->content &&
        (e.survey->rows > 1 ||
         ispunct((unsigned char)*sample_text(e.survey->sample, e.survey->first, pair.v).start)))
        ask_for_fields(e, "the second field may be the kind of link",
                       (struct roles){pair.u, third, NO_COLUMN});
    if (e.survey->rows < ENOUGH_ROWS)
        return;
    if (never_repeats(u) &&
        (e.survey->sample->whole || !never_repeats(v) || u->content != v->content))
        ask_for_fields(e, "the first field never recurs, as in a table of nodes", NO_ROLES);
    size_t least = u->grouped   ? v->distinct
                   : v->grouped ? u->distinct
                                : MIN(u->distinct, v->distinct);
    for (size_t i = third; i != NO_COLUMN; i = next_candidate(e, i + 1))
        if ((c[i].content == u->content || c[i].content == v->content) && !is_epoch(&c[i]) &&
            2 * c[i].distinct > least && (c[i].content == NAMES || c[i].distinct > SCALE_VALUES))
            ask_for_fields(e, "the first two fields have no id in common", pair);
}

static struct roles ends_of(struct evidence e, bool vouched)
{
    struct pair_names naming = {0};
    struct roles pair = candidates_from(e, 0), named = named_pair(e, pair, &naming);
    if (named.u != NO_COLUMN) {
        const struct column *c = e.survey->columns;
        bool leading = named.u == pair.u && named.v == pair.v, sure = naming.subject > OF_ANYTHING;
        bool likeliest =
            !has_likelier_rival(e, named, 0, MAX(c[named.u].distinct, c[named.v].distinct) / 2);
        bool alone_shares = pair.u == NO_COLUMN || (shared(e, named) && !shared(e, pair));
        if (sure ? leading || likeliest
                 : likeliest && (alone_shares || (leading && naming.naming != ROLE_WORDS)))
            return naming.reversed ? (struct roles){named.v, named.u, NO_COLUMN} : named;
        if (sure || (pair.u != NO_COLUMN && naming.naming != ROLE_WORDS &&
                     shared(e, named) > shared(e, pair)))
            ask_for_fields(e, "the header and the ids point to different columns", named);
    }
    if (pair.u == NO_COLUMN)
        ask_for_fields(e, "there are no two columns of ids", NO_ROLES);
    if (e.survey->sample->widest <= 2)
        return pair;
    pair = pass_over_first(e, pair);
    if (!vouched)
        check_sense(e, pair);
    if (has_likelier_rival(e, pair, pair.u, 0))
        ask_for_fields(e, "other fields than the first two are likelier to be the ends", pair);
    if (!shared(e, pair) && (named.u != pair.u || named.v != pair.v))
        check_disjoint(e, pair);
    return pair;
}

/* Ids such as 1001.0345 show that they are no quantities by occurring in both first columns. */
void check_sense(struct evidence e, struct roles roles)
{
    const struct column *u = &e.survey->columns[roles.u], *v = &e.survey->columns[roles.v];
    if (u->content == DATES || v->content == DATES)
        ask_for_fields(e, "a date stands where a node should (if it is one, give --ids=names)",
                       NO_ROLES);
    if ((u->content == FRACTIONS || v->content == FRACTIONS) &&
        !(u->content == v->content && shared(e, roles) && roles.u + roles.v == 1) &&
        !mostly_integers(e.survey->sample, e.survey->first, roles.u, roles.v))
        ask_for_fields(e, "a fraction stands where a node should (if it is one, give --ids=names)",
                       NO_ROLES);
}

/* A name is the best sign of a time, a date the next, and the size of the numbers the last. */
size_t time_column(struct evidence e, struct roles ends)
{
    size_t best = NO_COLUMN, best_sign = 1;
    for (size_t column = 0; column < e.survey->sample->widest; column++) {
        const struct column *c = &e.survey->columns[column];
        bool other = column_names(e, column, QUANTITY) || column_names(e, column, ID);
        size_t sign = c->content == DATES ? 4 : is_epoch(c) && !other ? 2 : 0;
        sign += (c->filled && column_names(e, column, TIME) ? 6u : 0u) + c->rising;
        bool has_no_day =
            c->content == DATES && (!c->timing.format || c->timing.format == CLOCK_FORMAT);
        if (sign > best_sign && column != ends.u && column != ends.v && !has_no_day) {
            best = column;
            best_sign = sign;
        }
    }
    return best;
}

struct roles roles_infer(struct evidence e, bool vouched)
{
    if (e.survey->sample->widest <= 2 && (!e.header->width || e.survey->sample->widest == 1))
        return (struct roles){0, 1, NO_COLUMN};
    struct roles roles = ends_of(e, vouched);
    if (column_names(e, roles.u, ID) && column_names(e, roles.v, LABEL) &&
        never_repeats(&e.survey->columns[roles.u]))
        refuse_row(e.survey->sample, e.survey->first,
                   "is a row in a table of nodes, which is not an edge list");
    size_t time = time_column(e, roles);
    roles.time =
        roles.time == NO_COLUMN || (time != NO_COLUMN && !is_epoch(&e.survey->columns[roles.time]))
            ? time
            : roles.time;
    return roles;
}
