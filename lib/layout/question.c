#include "layout/question.h"

#include "base/message.h"
#include "layout/time_column.h"

#include <inttypes.h>

enum { MOST_READINGS = 3, SHOWN_COLUMNS = 24, SHOWN_BYTES = 24 };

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

void text_add_column(struct text *text, const struct header *header, size_t column)
{
    if (column < header->width && header->names[column].text.length)
        text_printf(text, "'%.*s'", SHOW(header->names[column].text));
    else
        text_printf(text, "field %zu", column + 1);
}

/* After a blank, and quoted if a shell would not leave it alone. */
static void text_add_word(struct text *text, const char *before, const char *word)
{
    const char *harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-./,=";
    const char *quote = !*word || word[strspn(word, harmless)] ? "'" : "";
    text_printf(text, " %s%s", quote, before);
    for (; *word; word++)
        text_printf(text, *word == '\'' ? "'\\''" : "%c", *word);
    text_printf(text, "%s", quote);
}

void text_add_operand(struct text *text, const struct source *source)
{
    if (strcmp(source->name, "stdin") != 0)
        text_add_word(text, *source->name == '-' ? "./" : "", source->name);
}

/* Says all but the last line of a question, which is left in `line` for fail(). */
static void next_line(struct text *line)
{
    warn_user("%s", line->bytes);
    line->length = 0;
}

static struct text show_columns(struct evidence e, const char *cause)
{
    const struct sample *sample = e.survey->sample;
    struct text line = {0};
    text_printf(&line, "%s:%" PRIu64 ": %s", sample->source->name,
                sample->rows[e.survey->first].line, cause);
    next_line(&line);
    text_printf(&line, "  the fields are");
    for (size_t column = 0; column < MIN(sample->widest, SHOWN_COLUMNS); column++) {
        struct span name = e.header->names[column].text,
                    value = sample_text(sample, e.survey->first, column);
        text_printf(&line, "%s %zu %.*s%s'%.*s'", column ? "," : "", column + 1,
                    (int)MIN(name.length, SHOWN_BYTES), name.length ? name.start : "",
                    name.length ? " " : "", (int)MIN(value.length, SHOWN_BYTES), value.start);
    }
    return line;
}

static void offer(struct evidence e, struct text *line, struct roles roles)
{
    const struct sample *sample = e.survey->sample;
    next_line(line);
    text_printf(line, "  %s --fields ", message_tool());
    text_add_roles(line, roles);
    for (char **argument = sample->options->arguments; argument && *argument; argument++)
        text_add_word(line, "", *argument);
    if (!sample->options->arguments)
        text_add_operand(line, sample->source);
    text_printf(line, "  # for edges such as '%.*s' to '%.*s'",
                SHOW(sample_text(sample, e.survey->first, roles.u)),
                SHOW(sample_text(sample, e.survey->first, roles.v)));
    if (roles.time != NO_COLUMN)
        text_printf(line, " at '%.*s'", SHOW(sample_text(sample, e.survey->first, roles.time)));
}

/* --fields without t keeps the order of the lines, so advice must name the time too. */
static struct roles with_time(struct evidence e, struct roles roles)
{
    const struct column *first = column_at(e, 0);
    roles.time = time_column(e, roles);
    if (roles.time == NO_COLUMN && roles.u && roles.v && first->rising && first->distinct > 1 &&
        !first->counting && !column_names(e, 0, ID))
        roles.time = 0;
    return roles;
}

/* Ratings, flags and a few kinds are no nodes, unless the rows are few or are sorted by them. */
static bool is_varied(struct evidence e, size_t column)
{
    const struct column *c = column_at(e, column);
    return c->distinct > SCALE_VALUES || c->distinct > e.survey->rows / 4 ||
           (c->grouped && c->distinct > 1);
}

/* The ids that a pair shares. Names, and numbers that the header calls ids, beat all others. */
static size_t merit_of(struct evidence e, size_t u, size_t v)
{
    const struct column *c = e.survey->columns;
    bool ids = (c[u].content == NAMES || column_names(e, u, ID)) &&
               (c[v].content == NAMES || column_names(e, v, ID));
    if (!is_varied(e, u) || !is_varied(e, v) || !is_candidate_pair(e, u, v))
        return 0;
    if (ids && c[u].shared[v] > SCALE_VALUES)
        return SAMPLE_ROWS + c[u].shared[v];
    bool hinted = header_pair(e.header, u, v).naming || (ids && !never_repeats(&c[u]));
    return c[u].shared[v] + hinted;
}

/* The best pair not yet offered, of those with over half the `merit` of the last. */
static struct roles next_likeliest(struct evidence e, bool offered[][SAMPLE_FIELDS], size_t *merit)
{
    struct roles best = {NO_COLUMN};
    *merit /= 2;
    for (size_t u = 0; u < e.survey->sample->widest; u++)
        for (size_t v = u + 1; v < e.survey->sample->widest; v++)
            if (!offered[u][v] && merit_of(e, u, v) > *merit) {
                best = ends_at(u, v);
                *merit = merit_of(e, u, v);
            }
    return best;
}

static bool is_worth_offering(struct evidence e, struct roles pair, bool has_rivals)
{
    return header_pair(e.header, pair.u, pair.v).naming ||
           (is_varied(e, pair.u) && is_varied(e, pair.v) &&
            (!has_rivals || column_names(e, pair.u, ID) ||
             could_be_ends(e.survey, pair.u, pair.v)));
}

void ask_for_fields(struct evidence e, const char *cause, struct roles reading)
{
    bool offered[SAMPLE_FIELDS][SAMPLE_FIELDS] = {{false}};
    struct text line = show_columns(e, cause);
    size_t offers = 0, merit = 0;
    for (struct roles pair;
         offers < MOST_READINGS && (pair = next_likeliest(e, offered, &merit)).u != NO_COLUMN;
         offers++) {
        offered[pair.u][pair.v] = true;
        offer(e, &line, with_time(e, pair));
    }
    const struct column *c = e.survey->columns;
    if (reading.u != NO_COLUMN && !offered[reading.u][reading.v] &&
        is_worth_offering(e, reading, offers > 0)) {
        offer(e, &line, with_time(e, reading));
        offers++;
    }
    if (reading.u == 0 && is_epoch(c) && !offered[1][2] && c[2].filled) {
        offer(e, &line, (struct roles){1, 2, 0});
        offers++;
    }
    next_line(&line);
    fail(offers ? "  give one of these, or --fields with the two columns that are the ends"
                : "  this is not an edge list, unless you name two columns of nodes with --fields");
}

void ask_for_order(struct evidence e, struct roles roles, size_t rival)
{
    struct text cause = {0};
    text_add_column(&cause, e.header, roles.time);
    if (rival != NO_COLUMN) {
        text_printf(&cause, " or ");
        text_add_column(&cause, e.header, rival);
    }
    text_printf(&cause, " could be the time, and the lines are not in its order");
    struct text line = show_columns(e, cause.bytes);
    offer(e, &line, roles);
    if (rival != NO_COLUMN)
        offer(e, &line, (struct roles){roles.u, roles.v, rival});
    next_line(&line);
    fail(rival == NO_COLUMN ? "  give that, or --order lines if the lines are in the order of time"
                            : "  give one of these, or --order lines; for a date in several "
                              "fields, the first with a --time-format such as '%%d %%m %%Y'");
}

void ask_for_sides(const char *file, struct span u, struct span v)
{
    fail("%s: the same id occurs under '%.*s' and under '%.*s'; give --bipartite if those are two "
         "kinds of node, or --bipartite=no if it is one node",
         file, SHOW(u), SHOW(v));
}

void ask_about_witness(const char *file, struct roles roles)
{
    struct text fields = {0};
    text_add_roles(&fields, roles);
    fail(
        "%s: field %zu could be the time, and only the first lines are in its order; give --fields "
        "%s if it is, or --order lines if the lines are in the order of time",
        file, roles.time + 1, fields.bytes);
}
