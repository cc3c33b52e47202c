/*
 * The evidence that two columns are the ends of one graph is that the same ids occur in both. A
 * pair is therefore judged by the number of different ids that its columns share.
 */
#include "layout/ends.h"

#include "layout/question.h"
#include "text/dates.h"

/* A column of integers with no more values than this is a scale, such as a rating or a sign. */
enum { SCALE_VALUES = 10 };

/* The ends of one graph differ in variety by less than this, unless the file is sorted by one. */
enum { VARIETY_RATIO = 4 };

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

/* A counter has every small integer, and a copy every value, so what they share means nothing. */
bool is_candidate_pair(struct evidence e, size_t u, size_t v)
{
    const struct survey *survey = e.survey;
    const struct column *a = &survey->columns[u], *b = &survey->columns[v];
    bool copies = a->distinct == a->shared[v] && b->distinct == a->shared[v];
    for (size_t row = survey->first; row < survey->sample->count && copies; row++)
        copies =
            span_equal(sample_text(survey->sample, row, u), sample_text(survey->sample, row, v));
    return could_be_ends(survey, u, v) && !is_set_aside(e, u) && !is_set_aside(e, v) && !copies &&
           (survey->rows < ENOUGH_ROWS || !(a->counting || b->counting));
}

/* Integers meet by chance, so a scale that has a few values in common with an end is no rival. */
static bool is_likelier(struct evidence e, struct roles rival, struct roles pair)
{
    bool plausible = could_be_ends(e.survey, pair.u, pair.v);
    const struct column *other =
        &e.survey->columns[rival.u == pair.u || rival.u == pair.v ? rival.v : rival.u];
    if (other->content == INTEGERS && other->distinct <= SCALE_VALUES && plausible &&
        (shared(e, pair) || shared(e, rival) < 2))
        return false;
    return shared(e, rival) > (plausible ? 2 : 1) * shared(e, pair) &&
           is_candidate_pair(e, rival.u, rival.v);
}

/* Among the columns from `first` on. Pairs with fewer than `least` different values do not count.
 */
static bool has_likelier_rival(struct evidence e, struct roles pair, size_t first, size_t least)
{
    const struct column *c = e.survey->columns;
    for (size_t u = first; u < e.survey->sample->widest; u++)
        for (size_t v = u + 1; v < e.survey->sample->widest; v++)
            if (MAX(c[u].distinct, c[v].distinct) >= least &&
                is_likelier(e, (struct roles){u, v, NO_COLUMN}, pair))
                return true;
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
            bool declared =
                pair.subject == OF_NODES && u == leading.u; /* even if it makes no sense */
            if (!rank || rank < best_rank || (pair.naming == ROLE_WORDS && v != u + 1) ||
                !(declared ||
                  (holds_ids(&e.survey->columns[u]) && e.survey->columns[v].content != DATES &&
                   e.survey->columns[v].content != FRACTIONS)))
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
    bool numbers_rows = c->rising && never_repeats(c) && column_names(e, first.u, ID);
    bool counts = c->counting && e.survey->rows >= ENOUGH_ROWS;
    bool plausible =
        could_be_ends(e.survey, next.u, next.v) || shared(e, next) > SCALE_VALUES * 4 ||
        (u->content != v->content && holds_ids(u) && holds_ids(v) && c->content != u->content);
    bool foreign = !shared(e, first) && (c->content != u->content || is_epoch(c) != is_epoch(u));
    next.time = numbers_rows || c->counting ? NO_COLUMN : first.u;
    if (is_epoch(c) && !shared(e, first) && plausible &&
        (shared(e, next) || (foreign && c->rising)))
        return next;
    if (is_epoch(c) && !shared(e, first) &&
        (foreign || (c->rising && v->max > c->min / VARIETY_RATIO && !is_epoch(v))))
        ask_for_fields(e, "the first field may be a time", first);
    if (!plausible)
        return first;
    if (numbers_rows || (foreign && c->rising && (shared(e, next) || counts)) ||
        (counts && shared(e, next) && c->max > 2 * MAX(u->max, v->max)))
        return next;
    if (counts && !v->rising &&
        (shared(e, next) > SCALE_VALUES || !never_repeats(u) > !shared(e, next)) &&
        could_be_ends(e.survey, next.u, next.v) && v->distinct > SCALE_VALUES)
        ask_for_fields(e, "the first field may number the rows", first);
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
        if (pair.u == NO_COLUMN || (sure && (leading || likeliest)) ||
            (likeliest && naming.naming != ROLE_WORDS &&
             (leading || (shared(e, named) && !shared(e, pair)))))
            return naming.reversed ? (struct roles){named.v, named.u, NO_COLUMN} : named;
        if (sure || (naming.naming != ROLE_WORDS && shared(e, named) > shared(e, pair)))
            ask_for_fields(e, "the header and the ids point to different columns", named);
    }
    if (pair.u == NO_COLUMN && e.survey->sample->widest <= 2 && !column_names(e, 0, QUANTITY) &&
        !column_names(e, 1, QUANTITY) && !column_names(e, 0, TIME) && !column_names(e, 1, TIME))
        return (struct roles){0, 1, NO_COLUMN};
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
    if (vouched && e.survey->sample->widest <= 2 && !e.header->width)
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
