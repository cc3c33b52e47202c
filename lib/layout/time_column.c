#include "layout/time_column.h"

#include "base/message.h"
#include "layout/question.h"
#include "text/dates.h"

/* Signs add up: a name is the best, a date the next, and the size of the numbers the last. */
enum { EPOCH_SIGN = 1, DATE_SIGN = 2, NAME_SIGN = 3 };

static size_t sign_of_time(struct evidence e, struct roles ends, size_t column)
{
    const struct column *c = column_at(e, column);
    bool has_no_day =
        c->content == DATES && (!c->timing.format || c->timing.format == CLOCK_FORMAT);
    bool other = column_names(e, column, QUANTITY) || column_names(e, column, ID);
    if (column == ends.u || column == ends.v || has_no_day || !c->filled)
        return 0;
    size_t sign = c->content == DATES ? DATE_SIGN : is_epoch(c) && !other ? EPOCH_SIGN : 0;
    return column_names(e, column, TIME) ? sign + NAME_SIGN : sign;
}

/* Of equals it takes the first whose lines are in order, or else the first. */
size_t time_column(struct evidence e, struct roles ends)
{
    size_t best = NO_COLUMN, best_sign = 0;
    for (size_t column = 0; column < e.survey->sample->widest; column++) {
        size_t sign = sign_of_time(e, ends, column);
        bool wins_tie = sign && sign == best_sign && column_at(e, column)->rising &&
                        !column_at(e, best)->rising;
        if (sign > best_sign || wins_tie) {
            best = column;
            best_sign = sign;
        }
    }
    return best;
}

/* A start is no rival of its end, and two times with no header are taken for such a pair. */
static void check_time_is_alone(struct evidence e, struct roles roles)
{
    size_t best = sign_of_time(e, roles, roles.time);
    for (size_t other = 0; other < e.header->width && !column_at(e, roles.time)->rising; other++) {
        size_t sign = other == roles.time ? 0 : sign_of_time(e, roles, other);
        if ((sign == best || (sign == DATE_SIGN && best == NAME_SIGN)) &&
            column_at(e, other)->distinct > 1 &&
            !naming_of_pair(e, (struct roles){roles.time, other}))
            ask_for_order(e, roles, other);
    }
}

/* Numbers or dates, but no constant, flag or correlation, and nothing that the header explains. */
static bool could_be_time(struct evidence e, size_t column)
{
    const struct column *c = column_at(e, column);
    bool within_one = c->numbers && c->min >= -1 && c->max <= 1;
    return (is_numeric(c) || c->timing.format || nearly_all(c->figures, c->filled)) &&
           c->distinct > 1 && !(within_one && (c->distinct == 2 || c->min < 0)) &&
           !column_names(e, column, QUANTITY) && !column_names(e, column, ID) &&
           !column_names(e, column, INDEX);
}

/* An unused column that could be the time: asked about if it is out of order, and else watched. */
static size_t witness_of_order(struct evidence e, struct roles ends)
{
    size_t witness = NO_COLUMN, unsorted = NO_COLUMN;
    for (size_t column = 0; column < e.survey->sample->widest; column++) {
        const struct column *c = column_at(e, column);
        if (column == ends.u || column == ends.v || !could_be_time(e, column))
            continue;
        size_t *best = c->rising ? &witness : &unsorted;
        if (*best == NO_COLUMN || c->distinct > column_at(e, *best)->distinct)
            *best = column;
    }
    if (unsorted != NO_COLUMN && (witness == NO_COLUMN || column_at(e, witness)->counting))
        ask_for_order(e, (struct roles){ends.u, ends.v, unsorted}, NO_COLUMN);
    return witness;
}

/* Where no format fits the whole column, the one that the parser will then report bad rows by. */
static const char *expected_format(const struct sample *sample, size_t time, const char *given)
{
    return given                                               ? given
           : is_date(sample_text(sample, sample->first, time)) ? ISO_FORMAT
                                                               : NUMBER_FORMAT;
}

static void decide_clock(struct layout *layout, struct evidence e, const char *given)
{
    const struct sample *sample = e.survey->sample;
    const struct clock dates = {.per_second = 1, .dates = true};
    size_t time = layout->roles.time;
    const struct column *c = column_at(e, time);
    if (given && strcmp(given, "%s") == 0) {
        layout->timing = (struct timing){NUMBER_FORMAT, .fields = 1};
        layout->clock = (struct clock){.per_second = 1};
    } else if (!given && layout->banner.kind == NG_STREAM && time == layout->banner.time) {
        layout->clock = layout->banner.clock;
        layout->timing =
            (struct timing){layout->clock.dates ? ISO_FORMAT : NUMBER_FORMAT, .fields = 1};
    } else if (c->timing.format) {
        layout->timing = c->timing;
        layout->clock = c->timing.format == CLOCK_FORMAT ? (struct clock){0} : dates;
    } else {
        layout->timing = (struct timing){expected_format(sample, time, given), .fields = 1};
        layout->clock =
            layout->timing.format == NUMBER_FORMAT ? (struct clock){c->per_second} : dates;
    }
    if (layout->timing.rival)
        fail_at(sample->source, sample->rows[sample->first].line,
                "in '%.*s' and the dates after it, the day or the month could come first; give "
                "--time-format '%s' or '%s'",
                SHOW(sample_text(sample, sample->first, time)), c->timing.format, c->timing.rival);
}

void decide_time(struct layout *layout, struct evidence e, const struct read_options *options,
                 enum event_order order)
{
    const struct sample *sample = e.survey->sample;
    size_t *time = &layout->roles.time;
    if (options->time_format && *time == NO_COLUMN && order != ANY_ORDER)
        fail("%s: no field has times that fit --time-format '%s'", sample->source->name,
             options->time_format);
    if (order == ANY_ORDER || options->line_order)
        *time = NO_COLUMN;
    if (options->keep_times && *time == NO_COLUMN)
        fail("%s: the events have no times; if a field holds them, name it with --fields, as in "
             "u,v,t; in a pipeline, give --times to the tools before",
             sample->source->name);
    bool inferred = !options->line_order && !options->roles_given && !layout->banner.kind;
    if (inferred && *time != NO_COLUMN)
        check_time_is_alone(e, layout->roles);
    if (inferred && *time == NO_COLUMN && order == GROWTH_ORDER)
        layout->time_is_witness = (*time = witness_of_order(e, layout->roles)) != NO_COLUMN;
    if (*time != NO_COLUMN)
        decide_clock(layout, e, options->time_format);
}
