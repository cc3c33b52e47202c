#include "layout/sense.h"

#include "layout/question.h"
#include "text/token.h"

enum { LONG_FRACTION = 6 }; /* the bytes of an id such as 704.01; measurements are often shorter */

/* Ids such as 1001.0345 show that they are no quantities by occurring in both first columns. */
void check_sense(struct evidence e, struct roles roles)
{
    const struct sample *sample = e.survey->sample;
    const struct column *u = column_at(e, roles.u), *v = column_at(e, roles.v);
    if (u->content == DATES || v->content == DATES)
        ask_for_fields(e, "a date stands where a node should (if it is one, give --ids=names)",
                       NO_ROLES);
    bool like_ids = u->content == v->content && shared(e, roles) && ends_come_first(roles) &&
                    (2 * shared(e, roles) >= MIN(u->distinct, v->distinct) ||
                     sample_text(sample, e.survey->first, roles.u).length >= LONG_FRACTION);
    if ((u->content == FRACTIONS || v->content == FRACTIONS) && !like_ids &&
        !mostly_integers(sample, e.survey->first, roles.u, roles.v))
        ask_for_fields(e, "a fraction stands where a node should (if it is one, give --ids=names)",
                       NO_ROLES);
}

void ask_about_nodes(struct evidence e, struct roles reading)
{
    ask_for_fields(e, "the first field never recurs, as in a table of nodes", reading);
}

/* As in a tree: the second column has ids of the first, and not only the lowest quarter. */
static bool could_be_parents(struct evidence e, struct roles pair)
{
    const struct column *u = column_at(e, pair.u), *v = column_at(e, pair.v);
    return v->max >= u->max / 4 && nearly_all(shared(e, pair), v->distinct);
}

/* A table of nodes has each once, and beside it a class, or something that is no other node. */
void check_not_nodes(struct evidence e, struct roles pair, bool named)
{
    const struct column *u = column_at(e, pair.u), *v = column_at(e, pair.v);
    if (same_word(e.header->names[pair.v].text, span_of("id")) && never_repeats(v) &&
        !never_repeats(u) && !shared(e, pair))
        ask_for_fields(e, "the field called id never recurs, as in a table of nodes", NO_ROLES);
    if (!has_enough_rows(e.survey))
        return;
    bool parents = could_be_parents(e, pair), unrelated = !named && !shared(e, pair);
    bool headed_integers = e.header->width && v->content == INTEGERS;
    bool classes = headed_integers && (named ? column_names(e, pair.u, ID) && !parents
                                             : u->counting || keeps_repeating(v));
    bool may_recur_later = !e.survey->sample->whole && never_repeats(v) && u->content == v->content;
    if (never_repeats(u) && (classes || (unrelated && !may_recur_later)))
        ask_about_nodes(e, parents ? pair : NO_ROLES);
    if (unrelated && u->content == NAMES && headed_integers && !column_names(e, pair.v, ID) &&
        !column_names(e, pair.v, THING))
        ask_for_fields(e, "the numbers beside the names may be no nodes", NO_ROLES);
}

/* As Gephi writes its nodes. The id may have been passed over as a row number. */
void check_not_labels(struct evidence e, struct roles roles)
{
    size_t id = column_names(e, roles.u, LABEL) && roles.u ? roles.u - 1 : roles.u;
    if (roles.v == roles.u + 1 && column_names(e, id, ID) && column_names(e, id + 1, LABEL) &&
        never_repeats(column_at(e, id)))
        refuse_row(e.survey->sample, e.survey->first,
                   "is a row in a table of nodes, which is not an edge list unless you name two "
                   "columns of nodes with --fields");
}

/* In a matrix that was written a cell to a row, a 0 says that there is no edge. */
void check_not_melted(struct evidence e, struct roles ends)
{
    enum { MELTED_FIELDS = 4, ROWS_PER_ZERO = 4 }; /* at most; one field may be an index */
    const struct column *c = e.survey->columns;
    size_t rows = e.survey->rows, cells = c[ends.u].distinct * c[ends.v].distinct;
    bool most_cells = rows <= cells && 2 * rows >= cells;
    if (!has_enough_rows(e.survey) || e.survey->sample->widest > MELTED_FIELDS || !most_cells)
        return;
    for (size_t i = 0; i < e.survey->sample->widest; i++)
        if (i != ends.u && i != ends.v && is_numeric(&c[i]) && ROWS_PER_ZERO * c[i].zeros >= rows &&
            c[i].zeros < rows)
            ask_for_fields(e,
                           "most pairs have a row, as in a matrix, and a 0 may mean no edge; if it "
                           "does, drop those rows",
                           ends);
}
