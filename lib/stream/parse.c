#include "stream/parse.h"

#include "base/memory.h"
#include "stream/plain_rows.h"
#include "stream/row_parts.h"

/* Each parse_ function returns NULL, or what is wrong and what to do. */

/* ng-cat --to csv puts an apostrophe before a name that a spreadsheet would take for a formula. */
static struct span name_of(const struct layout *layout, struct field field)
{
    struct span name = unescape_field(field); /* the block is ours to change */
    bool guarded = layout->own_csv && field.quoted && name.length > 1 && *name.start == '\'' &&
                   strchr("=+-@\t'", name.start[1]);
    return guarded ? span_from(name, 1) : name;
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
    if (layout->doubts_missing && !field.quoted && is_missing(field.text))
        return "has an end that could be a name or a missing value; remove such rows, or give "
               "--ids=names if it is a name";
    if (field.quoted && span_has_any(field.text, "\r\n"))
        return "has a name that runs over a line end; is a closing quote missing?";
    *key = id_batch_name(ids, name_of(layout, field));
    return NULL;
}

static inline bool is_bare_minus_one(const struct layout *layout, struct field field)
{
    return *field.text.start == '-' && !layout->minus_one_is_id &&
           (!field.quoted || layout->quotes_everything) &&
           (span_is(field.text, "-1") || (!layout->names && span_is(field.text, "-1.0")));
}

static const char *check_shape(const struct layout *layout, const struct row *row,
                               const struct field *fields)
{
    struct field u = fields[layout->roles.u], v = fields[layout->roles.v];
    if (!v.text.length && row->width > layout->roles.v &&
        span_among(u.text, "Total TOTAL total Totals Sum SUM"))
        return "looks like a spreadsheet's row of totals; remove it, or if it announces a node, "
               "name that at both ends";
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
    if (layout->banner.has_removals && span_is(fields[2].text, "-1"))
        return "removes an edge, as -1 does in such a KONECT file, and ng's graphs only grow; drop "
               "those rows to measure every edge that was ever there";
    if (is_bare_minus_one(layout, u))
        return "has -1 as a node, where elsewhere it would mean no node; give --ids=names if it is "
               "one";
    return NULL;
}

static const char *parse_event(const struct layout *layout, const struct row *row,
                               const struct field *fields, struct parsed_block *block)
{
    struct field u = fields[layout->roles.u], v = fields[layout->roles.v];
    uint64_t *keys = block->ids.keys + block->ids.count;
    bool alone = !v.text.length || is_bare_minus_one(layout, v);
    bool loop = !alone && !layout->sides && same_text(u.text, v.text);
    const char *problem = check_shape(layout, row, fields);
    if (!problem && layout->roles.time != NO_COLUMN)
        problem = parse_row_time(layout, fields + layout->roles.time,
                                 &block->times[block->ids.count / 2]);
    if (problem || (problem = parse_id(layout, u, &block->ids, &keys[0])))
        return problem;
    keys[1] = keys[0];
    if (!alone && (problem = parse_id(layout, v, &block->ids, &keys[1])))
        return problem;
    block->ids.count += 2;
    block->loops += loop;
    return place_in_sides(layout, u.text, v.text, alone, &block->ids, keys);
}

/* A comment with the shape of an edge may be one whose first node is a hashtag. */
static const char *parse_comment(const struct layout *layout, const struct row *row,
                                 struct field *fields, size_t room, struct parsed_block *block)
{
    if (span_starts(row->text, STREAM_BANNER) &&
        !span_equal(row->text, text_span(&layout->top_comment)))
        return "is a banner, and the input does not start with it; keep it first when sorting, and "
               "join only streams of one kind";
    struct dialect dialect = layout->dialect;
    dialect.hashtags = true;
    struct row split = split_row(dialect, row->text.start, row->next, fields, room);
    struct span u = fields[layout->roles.u].text, v = fields[layout->roles.v].text;
    bool width_fits =
        split.width == layout->width || (layout->hashtags && dialect.separator != BLANKS);
    if (split.fault || !v.length || layout->roles.u || repeats_header(layout, u, v) || !width_fits)
        return NULL;
    if (layout->hashtags)
        return parse_event(layout, &split, fields, block);
    bool doubtful = layout->names ||
                    (dialect.separator != BLANKS && is_numeral(v) && !is_numeral(span_from(u, 1)));
    return doubtful ? "could be a comment or an edge; put a blank after the mark, or give "
                      "--ids=names if it starts a name"
                    : NULL;
}

static void parse_any_row(const struct layout *layout, struct parsed_block *block)
{
    const struct roles *roles = &layout->roles;
    size_t room = MAX(last_field(layout), 2) + 1;
    struct field fields[MAX_FIELDS];
    struct row row;
    const char *problem = NULL;
    if (!peek_row(&block->text, layout->dialect, &row, fields, room))
        return;
    if (row.comment)
        problem = parse_comment(layout, &row, fields, room, block);
    else if (row.width && ((fields[roles->v].quoted && !layout->header_quoted) ||
                           !repeats_header(layout, fields[roles->u].text, fields[roles->v].text)))
        problem = parse_event(layout, &row, fields, block);
    if (problem)
        text_printf(&block->text.problem, "'%.*s' %s", SHOW(row.text), problem);
    else
        pass_row(&block->text, &row);
}

/* Making room for a piece of text at a time keeps the arrays small, and the loops unchecked. */
void parse_block(const struct layout *layout, struct parsed_block *block)
{
    enum { PIECE = 1 << 12 };
    const struct row_block *text = &block->text;
    block->ids.count = block->ids.name_count = block->loops = 0;
    while (text->rows.length && !text->problem.length) {
        size_t bytes = MIN(PIECE, text->rows.length), most = bytes + 2;
        const char *pause = text->rows.start + bytes;
        RESERVE(block->ids.keys, block->ids.count + most);
        RESERVE(block->ids.names, block->ids.name_count + most);
        RESERVE(block->times, layout->roles.time == NO_COLUMN ? 0 : (block->ids.count + most) / 2);
        while (text->rows.start < pause && !text->problem.length) {
            if (!text->binary && !layout->dialect.terminator && !layout->dialect.more.length)
                parse_plain_rows(layout, pause, block);
            if (text->rows.start < pause)
                parse_any_row(layout, block);
        }
    }
}

void parsed_block_free(struct parsed_block *block)
{
    id_batch_free(&block->ids);
    release(block->times);
}
