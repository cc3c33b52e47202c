#include "io/parse.h"

#include "base/memory.h"
#include "base/sort.h"
#include "io/plain_rows.h"
#include "io/scan.h"

/* Each parse_ function returns NULL, or what is wrong and what to do. */

/* Ids are rewritten where they stand: the block is ours, and they never get longer. */
static struct span unescaped(struct field field)
{
    if (!field.quoted || !memchr(field.text.start, '"', field.text.length))
        return field.text;
    char *out = (char *)field.text.start;
    for (const char *at = out; at < span_end(field.text); at += 1 + (*at == '"'))
        *out++ = *at;
    return span_between(field.text.start, out);
}

static const char *parse_id(const struct layout *layout, struct field field, struct id_batch *ids,
                            uint64_t *key)
{
    int64_t value;
    if (parse_plain_integer(field.text, key))
        return NULL;
    if (!field.text.length)
        return "lacks its first node; remove the row, or give --fields if the ends are elsewhere";
    if (!layout->names && !is_numeral(field.text)) {
        if (!parse_floated_integer(field.text, &value) || value < 0)
            return "has an id that is not an exact integer, unlike the rows around it; mend the "
                   "row, or give --ids=names";
        *key = (uint64_t)value;
        return NULL;
    }
    if (field.quoted && span_has_any(field.text, "\r\n"))
        return "has a name that runs over a line end; is a closing quote missing?";
    *key = id_batch_name(ids, unescaped(field));
    return NULL;
}

static inline bool is_bare_minus_one(const struct layout *layout, struct field field)
{
    return *field.text.start == '-' && !layout->minus_one_is_id &&
           (!field.quoted || layout->quotes_everything) &&
           (span_is(field.text, "-1") || (!layout->names && span_is(field.text, "-1.0")));
}

static const char *parse_time(const struct layout *layout, const struct field *field, uint64_t *key)
{
    double time, clock;
    if (parse_plain_integer(field->text, key) && (layout->ticks || !(*key >> 53))) {
        *key = layout->ticks ? *key : real_to_key((double)*key);
        return NULL;
    }
    if (!layout->ticks && parse_date(field->text, &time))
        time += field->text.length <= 10 && parse_clock(field[1].text, &clock) ? clock : 0;
    else if (layout->ticks || !parse_real(field->text, &time))
        return "has a time that is neither a number nor an ISO 8601 date such as 2024-01-31 09:00; "
               "convert it, or give --fields without t to keep the order of the lines";
    *key = real_to_key(time);
    return NULL;
}

static const char *check_shape(const struct layout *layout, const struct row *row,
                               const struct field *fields)
{
    struct field u = fields[layout->roles.u], v = fields[layout->roles.v];
    if (!v.text.length && !layout->may_lack_v && row->width > layout->roles.v)
        return "has an empty second field before others; mend the row, or give --fields u,v if it "
               "announces a node";
    if (!v.text.length && layout->names && !u.quoted && !row->separators &&
        span_has_any(u.text, " \t,;"))
        return "is not split like the other rows; mend it, put # before it if it is a title, or "
               "quote it if it is one name";
    if (layout->strict_width && row->width > 1 && row->width != layout->width &&
        !span_starts(fields[2].text, "{"))
        return "has more or fewer fields than the other rows; quote names that hold blanks, or "
               "give --fields u,v";
    if (is_bare_minus_one(layout, u))
        return "has -1 as a node, where elsewhere it would mean no node; give --ids=names if it is "
               "one";
    return NULL;
}

static const char *place_in_sides(const struct layout *layout, uint64_t keys[2], bool alone)
{
    if (layout->matrix &&
        (alone || keys[0] - 1 >= layout->size.rows || keys[1] - 1 >= layout->size.columns))
        return "is not an entry within the matrix's size line; mend one or the other";
    if (layout->bipartite) {
        if ((keys[0] | keys[1]) >= INTEGER_LIMIT / 2)
            return "has an id that is not a plain integer, which a bipartite file needs; mend the "
                   "row";
        keys[0] = 2 * keys[0];
        keys[1] = 2 * keys[1] + !alone;
    }
    return NULL;
}

static const char *parse_event(const struct layout *layout, const struct row *row,
                               const struct field *fields, struct parsed_block *block)
{
    struct field u = fields[layout->roles.u], v = fields[layout->roles.v];
    uint64_t *keys = block->ids.keys + block->ids.count;
    bool alone = !v.text.length || is_bare_minus_one(layout, v);
    bool loop = !alone && !layout->bipartite && same_text(u.text, v.text);
    const char *problem = check_shape(layout, row, fields);
    if (!problem && layout->roles.time != NO_COLUMN)
        problem =
            parse_time(layout, fields + layout->roles.time, &block->times[block->ids.count / 2]);
    if (problem || (problem = parse_id(layout, u, &block->ids, &keys[0])))
        return problem;
    keys[1] = keys[0];
    if (!alone && (problem = parse_id(layout, v, &block->ids, &keys[1])))
        return problem;
    block->ids.count += 2;
    block->loops += loop;
    return place_in_sides(layout, keys, alone);
}

/* A comment with the shape of an edge may be one whose first node is a hashtag. */
static const char *parse_comment(const struct layout *layout, const struct row *row,
                                 struct field *fields, size_t room, struct parsed_block *block)
{
    struct dialect dialect = {layout->dialect.separator, true};
    struct row split = split_row(dialect, row->text.start, row->next, fields, room);
    struct span u = fields[layout->roles.u].text, v = fields[layout->roles.v].text;
    if (split.fault || !v.length || layout->roles.u || repeats_header(layout, u, v) ||
        (split.width != layout->width && (!layout->hashtags || dialect.separator == BLANKS)))
        return NULL;
    if (layout->hashtags)
        return parse_event(layout, &split, fields, block);
    bool doubtful = layout->names ||
                    (dialect.separator != BLANKS && is_numeral(v) && !is_numeral(span_from(u, 1)));
    return doubtful ? "could be a comment or an edge; put a blank after the mark, or give "
                      "--ids=names if it starts a name"
                    : NULL;
}

/* Returns the next row, or NULL after a problem. */
static const char *parse_any_row(const struct layout *layout, const char *at, const char *end,
                                 bool binary, struct parsed_block *block)
{
    const struct roles *roles = &layout->roles;
    size_t room = MAX(MAX(roles->u, roles->v), roles->time == NO_COLUMN ? 0 : roles->time) + 2;
    struct field fields[MAX_FIELDS];
    struct row row = split_row(layout->dialect, at, end, fields, room);
    const char *problem = row_problem(&row, binary);
    if (problem) {
        text_printf(&block->problem, "%s", problem);
        return NULL;
    }
    if (row.comment)
        problem = parse_comment(layout, &row, fields, room, block);
    else if (row.width && !repeats_header(layout, fields[roles->u].text, fields[roles->v].text))
        problem = parse_event(layout, &row, fields, block);
    if (problem) {
        text_printf(&block->problem, "'%.*s' %s", SHOW(row.text), problem);
        return NULL;
    }
    block->lines += row.lines;
    return row.next;
}

/* Making room for a stretch of text at a time keeps the arrays small, and the loops unchecked. */
void parse_block(const struct layout *layout, struct span rows, struct parsed_block *block)
{
    enum { STRETCH = 1 << 12 };
    const char *at = rows.start, *end = span_end(rows);
    bool timed = layout->roles.time != NO_COLUMN, binary = is_binary(rows);
    bool plain = layout->roles.u == 0 && layout->roles.v == 1 && !timed && !binary &&
                 !layout->bipartite && !layout->matrix;
    block->ids.count = block->ids.name_count = block->loops = block->lines = block->problem.length =
        0;
    while (at && at < end) {
        const char *pause = at + MIN(STRETCH, end - at);
        size_t most = (size_t)(pause - at) + 2;
        RESERVE(block->ids.keys, block->ids.count + most);
        RESERVE(block->ids.names, block->ids.name_count + most);
        RESERVE(block->times, timed ? (block->ids.count + most) / 2 : 0);
        while (at && at < pause) {
            if (plain)
                at = (layout->names ? parse_name_rows : parse_integer_rows)(layout, at, pause, end,
                                                                            block);
            if (at < pause)
                at = parse_any_row(layout, at, end, binary, block);
        }
    }
}

void parsed_block_free(struct parsed_block *block)
{
    text_free(&block->problem);
    id_batch_free(&block->ids);
    release(block->times);
}
