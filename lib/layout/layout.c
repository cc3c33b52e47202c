#include "layout/layout.h"

#include "base/memory.h"
#include "base/message.h"
#include "graph/graph.h"
#include "layout/roles.h"
#include "text/token.h"

#include <ctype.h>
#include <inttypes.h>

/* The words of the top comment, in lower case, without its marks. */
static void banner_words(const struct sample *sample, struct text *words)
{
    struct span banner = sample->top_comment;
    for (size_t i = 0; i < banner.length && *banner.start == '%'; i++)
        if (words->length || !strchr("% \t", banner.start[i]))
            text_add_byte(words, (char)(strchr("\t,;", banner.start[i])
                                            ? ' '
                                            : tolower((unsigned char)banner.start[i])));
    text_add_byte(words, ' ');
}

static void read_matrix_size(struct layout *layout, struct sample *sample,
                             const struct source *source, struct span banner)
{
    enum { BYTES_PER_NODE = 24 };
    const struct sample_row *row = &sample->rows[0];
    struct matrix_size *size = &layout->size;
    if (!span_contains(banner, " coordinate "))
        fail("%s: not an edge list: this is a dense MatrixMarket array; save it as coordinates",
             source->name);
    if (!parse_plain_integer(sample_field(sample, 0, 0).text, &size->rows) ||
        !parse_plain_integer(sample_field(sample, 0, 1).text, &size->columns) ||
        !parse_plain_integer(sample_field(sample, 0, 2).text, &size->entries))
        fail_at(source, row->line, "'%.*s' should be the matrix's rows, columns and entries",
                SHOW(row->row.text));
    layout->matrix = true;
    layout->bipartite = size->rows != size->columns;
    uint64_t nodes = size->rows + (layout->bipartite ? size->columns : 0);
    if (nodes > MAX_NODES)
        fail_at(source, row->line, "the size line gives %" PRIu64 " nodes, past the limit of %u",
                nodes, MAX_NODES);
    release(allocate(nodes, BYTES_PER_NODE)); /* lack of memory shows now, and not after minutes */
    sample->first = 1;
}

static _Noreturn void refuse_row(const struct sample *sample, const struct source *source,
                                 size_t row, const char *why)
{
    fail_at(source, sample->rows[row].line, "'%.*s' %s", SHOW(sample->rows[row].row.text), why);
}

/* Square, or too wide for anything else, and half of it zeros or all of it zeros and ones. */
static bool is_adjacency_matrix(const struct sample *sample)
{
    size_t rows = sample->count - sample->first, width = sample->width, zeros = 0, ones = 0;
    if (rows < 3 || (width != rows && width != rows + 1 && width < SAMPLE_FIELDS))
        return false;
    for (size_t row = sample->first; row < sample->count; row++)
        for (size_t column = 1; column < width; column++) {
            double value;
            if (!parse_real(sample_field(sample, row, column).text, &value))
                return false;
            zeros += value == 0;
            ones += value == 1;
        }
    return zeros + ones == rows * (width - 1) || (width > 4 && 2 * zeros > rows * width);
}

static bool is_adjacency_list(const struct sample *sample)
{
    uint64_t widths = 0;
    for (size_t row = sample->first; row < sample->count; row++) {
        size_t width = sample->rows[row].field_count;
        for (size_t column = 0; column < width; column++)
            if (!is_numeral(sample_field(sample, row, column).text))
                return false;
        widths |= width > 1 ? (uint64_t)1 << (width - 2) : 0;
    }
    return __builtin_popcountll(widths) > 2;
}

/* What is left of (1, 2) or of 1: 2 3 after splitting. */
static bool is_piece_of_syntax(struct span text)
{
    return span_ends(text, ":") ||
           ((span_starts(text, "(") || span_starts(text, "[")) && !span_has_any(text, ")]"));
}

static void refuse_other_shapes(const struct sample *sample, const struct source *source)
{
    size_t first = sample->first, rows = sample->count - first, lone = 0;
    if (is_adjacency_matrix(sample))
        refuse_row(sample, source, first,
                   "looks like a row of an adjacency matrix; list the edges, or give --fields u,v "
                   "if it is one");
    if (is_adjacency_list(sample))
        refuse_row(sample, source, first,
                   "starts rows of many lengths, as in an adjacency list; put one edge on a line, "
                   "or give --fields u,v to ignore the rest of each");
    size_t cut = 0;
    for (size_t row = first; row < sample->count; row++) {
        lone += sample->rows[row].field_count == 1;
        cut += is_piece_of_syntax(sample_field(sample, row, 0).text);
    }
    if (cut == rows && sample->dialect.separator != '\t')
        refuse_row(sample, source, first,
                   "looks like a tuple or a list, and no pair of ids; put a tab between the two "
                   "ends, or give --fields u,v if they are as split");
    if (lone < rows)
        return;
    struct column only = sample_column(sample, 0);
    if (only.integers < only.numbers || sample_shared(sample, 0, 0) < rows ||
        span_has_any(sample->rows[first].row.text, ":>"))
        refuse_row(sample, source, first,
                   "starts a single column, and no edge list; give --fields u,v if each line "
                   "announces a node");
}

/* The user's own words settle the rest; otherwise the ends' columns in the sample do. */
static void decide_ids(struct layout *layout, const struct sample *sample, enum id_kind ids)
{
    struct roles roles = layout->roles;
    layout->names = ids ? ids == IDS_NAMES
                        : !layout->matrix && !layout->bipartite &&
                              !mostly_integers(sample, sample->first, roles.u, roles.v);
    layout->hashtags = layout->minus_one_is_id = ids == IDS_NAMES;
    for (size_t row = sample->first; row < sample->count; row++) {
        struct field u = sample_field(sample, row, roles.u), v = sample_field(sample, row, roles.v);
        bool plain = u.quoted && v.quoted && is_numeral(u.text) && !span_is(u.text, "-1");
        layout->quotes_everything |= plain;
        layout->minus_one_is_id |=
            (is_numeral(u.text) && *u.text.start == '-') ||
            (is_numeral(v.text) && *v.text.start == '-' && !span_is(v.text, "-1"));
        layout->hashtags |= layout->names && v.text.length && is_comment_mark(*v.text.start);
    }
}

static void decide_time(struct layout *layout, const struct sample *sample, bool wants_time)
{
    if (!wants_time)
        layout->roles.time = NO_COLUMN;
    if (layout->roles.time == NO_COLUMN)
        return;
    uint64_t first;
    layout->ticks =
        parse_plain_integer(sample_field(sample, sample->first, layout->roles.time).text, &first) &&
        first >> 53;
}

static void tell_inference(const struct layout *layout, const struct sample *sample,
                           const struct header *header, const struct source *source,
                           const struct read_options *options)
{
    struct text said = {0};
    if (sample->first && !layout->matrix && !options->header &&
        (header->guessed || sample->first > 1 || !header->width))
        text_printf(&said, "; the data start after '%.*s' (--header=no)",
                    SHOW(sample->rows[sample->first - 1].row.text));
    if (!options->roles_given &&
        (layout->roles.u != 0 || layout->roles.v != 1 || layout->roles.time != NO_COLUMN)) {
        text_printf(&said, "; read as --fields ");
        text_add_roles(&said, layout->roles);
    }
    if (layout->bipartite)
        text_printf(&said, "; bipartite, so the ids of the second side follow those of the first");
    if (said.length)
        note("%s: %s", source->name, said.bytes + 2);
    text_free(&said);
}

/* Reads what a MatrixMarket or KONECT file says of itself. Returns whether it is one. */
static bool decide_by_banner(struct layout *layout, struct sample *sample,
                             const struct source *source)
{
    struct text words = {0};
    banner_words(sample, &words);
    struct span banner = text_span(&words);
    layout->bipartite = span_starts(banner, "bip ");
    bool konect = layout->bipartite || span_starts(banner, "sym ") || span_starts(banner, "asym ");
    if (span_starts(banner, "matrixmarket "))
        read_matrix_size(layout, sample, source, banner);
    layout->roles = (struct roles){0, 1, konect && sample->width > 3 ? 3 : NO_COLUMN};
    text_free(&words);
    return konect || layout->matrix;
}

struct layout layout_decide(struct source *source, const struct read_options *options,
                            bool wants_time)
{
    struct sample sample = sample_take(source, options->ids == IDS_NAMES);
    struct layout layout = {.dialect = {sample.dialect.separator, false}, .width = sample.width};
    struct header header = {0};
    if (!options->roles_given && sample_is_table(&sample))
        fail_at(source, source->line,
                "'%.*s' heads a table, and a table is no graph; give --fields u,v if its rows are "
                "edges",
                SHOW(sample.top_comment));
    if (!decide_by_banner(&layout, &sample, source)) {
        header = header_find(&sample, source, options->header);
        if (sample.first == sample.count)
            refuse_row(&sample, source, sample.first - 1,
                       "is a header with no data under it; give --header=no if it is an edge");
        if (!options->roles_given) {
            refuse_other_shapes(&sample, source);
            layout.roles = roles_infer(&sample, &header, source);
        }
    }
    if (options->roles_given && !layout.matrix)
        layout.roles = options->roles;
    decide_ids(&layout, &sample, options->ids);
    layout.may_lack_v = options->roles_given || header.width > 2 || layout.roles.time != NO_COLUMN;
    layout.strict_width =
        layout.names && layout.dialect.separator == BLANKS && !options->roles_given;
    if (header.width) {
        text_add(&layout.header_u, header.names[layout.roles.u].text);
        text_add(&layout.header_v, header.names[layout.roles.v].text);
    }
    decide_time(&layout, &sample, wants_time);
    tell_inference(&layout, &sample, &header, source, options);
    sample_skip_to_data(&sample, source);
    sample_free(&sample);
    return layout;
}

void layout_free(struct layout *layout)
{
    text_free(&layout->header_u);
    text_free(&layout->header_v);
}
