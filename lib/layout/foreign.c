#include "layout/foreign.h"

#include "base/message.h"
#include "layout/matrix.h"
#include "layout/question.h"
#include "text/take.h"
#include "text/token.h"

#include <ctype.h>

struct format {
    const char *name, *import; /* `import` is NULL if ng-import cannot read it */
    const char *starts[3];     /* a blank stands for any white space, or none */
};

static const struct format KNOWN_BY_START[] = {
    {"a Pajek file", "pajek", {"*vertices", "*network"}},
    {"a GML file", "gml", {"graph [", "creator \""}},
    {"XML", NULL, {"<?xml"}},
    {"GEXF", NULL, {"<gexf"}},
    {"a web page, and not the raw file", NULL, {"<!doctype", "<html"}},
    {"a web server's error, and not the file", NULL, {"404: not found", "404 not found"}},
    {"a Git LFS pointer, and not the file (git lfs pull fetches that)",
     NULL,
     {"version https://git-lfs"}},
    {"JSON", NULL, {"{ \"", "[ {", "[ ["}},
    {"a GDF file", NULL, {"nodedef>"}},
    {"a UCINET DL file", NULL, {"dl n ="}},
    {"a LEDA file", NULL, {"leda.graph"}},
};

static const struct format GRAPHML = {"GraphML", "graphml"}, DOT = {"a Graphviz DOT file"};
static const struct format DIMACS = {"a DIMACS file", "dimacs"}, METIS = {"a METIS file", "metis"};
static const struct format MATRIX = {"an adjacency matrix", "matrix"};
static const struct format ADJACENCY = {"an adjacency list", "adjacency"};
static const struct format RAGGED = {"rows of many lengths"};
static const struct format SIF = {
    "a SIF file, with the kind of link in the middle (or give --fields u,-,v)", "sif"};

static bool starts_loosely(struct span text, const char *pattern)
{
    const char *at = text.start, *end = span_end(text);
    for (; *pattern; pattern++) {
        if (*pattern != ' ' && (at == end || tolower((unsigned char)*at++) != *pattern))
            return false;
        while (*pattern == ' ' && at < end && isspace((unsigned char)*at))
            at++;
    }
    return true;
}

static struct span first_line(struct span text)
{
    size_t length = 0;
    while (length < text.length && !is_line_end(text.start[length]))
        length++;
    return (struct span){text.start, length};
}

static struct span skip_comments(struct span text, const char *marks)
{
    while (text.length && (isspace((unsigned char)*text.start) || strchr(marks, *text.start)))
        text = span_from(text, isspace((unsigned char)*text.start) ? 1 : first_line(text).length);
    return text;
}

static const struct format *signature_of(struct source *source)
{
    struct span text = source_beginning(source);
    text = skip_comments(span_from(text, span_starts(text, UTF8_MARK) ? 3 : 0), "#%");
    struct span line = first_line(text), problem = first_line(skip_comments(text, "c"));
    struct field words[4];
    if (span_starts(problem, "p ") && !span_has_any(problem, "\t") &&
        span_end(problem) < span_end(text) &&
        split_row((struct dialect){BLANKS}, problem.start, span_end(text), words, 4).width == 4 &&
        span_among(words[1].text, "edge edges col sp max min asn tw") && is_numeral(words[3].text))
        return &DIMACS;
    if (span_has_any(line, "\t") &&
        !starts_loosely(line, "*vertices")) /* names may look like anything */
        return NULL;
    if (span_starts(text, "<") && span_contains(text, "<graphml"))
        return &GRAPHML;
    for (const struct format *f = KNOWN_BY_START; f < KNOWN_BY_START + LENGTH(KNOWN_BY_START); f++)
        for (size_t i = 0; i < LENGTH(f->starts) && f->starts[i]; i++)
            if (starts_loosely(text, f->starts[i]))
                return f;
    bool dot = starts_loosely(line, "graph") || starts_loosely(line, "digraph") ||
               starts_loosely(line, "strict ");
    return dot && span_has_any(line, "{") &&
                   (span_contains(text, "--") || span_contains(text, "->"))
               ? &DOT
               : NULL;
}

/* As in 2,3 or [2, 3]. */
static bool is_list_of_integers(struct field field)
{
    size_t integers = 0;
    for (struct span rest = field.text; rest.length; rest = span_from(rest, rest.length > 0)) {
        integers += take_digits(&rest).length > 0;
        if (rest.length && !strchr(",; []", *rest.start))
            return false;
    }
    return integers > 1 && !field.quoted && field.text.length;
}

/* One row to a node, which lists its neighbours: after its own id or, in METIS, alone. */
static const struct format *list_shape(const struct survey *survey)
{
    const struct sample *sample = survey->sample;
    const struct column *c = survey->columns;
    uint64_t widths = 0;
    size_t lists = 0, colons = 0, fields = 0, cells = 0, integers = 0;
    for (size_t row = survey->first; row < sample->count; row++) {
        widths |= (uint64_t)1 << (sample->rows[row].field_count - 1);
        fields += sample->rows[row].field_count;
        lists += is_list_of_integers(sample_field(sample, row, 1));
        colons += span_ends(sample_text(sample, row, 0), ":");
    }
    for (size_t column = 0; column < sample->widest; column++) {
        cells += c[column].filled;
        integers += c[column].numerals;
    }
    bool keyed = never_repeats(c), ragged = __builtin_popcountll(widths >> 1) > 2;
    bool goes_on =
        fields == cells && c[2].content == c[1].content && 2 * c[2].shared[0] > c[2].distinct;
    if ((colons == survey->rows && !sample->like_stream) ||
        (keyed && lists && c[0].content == INTEGERS && sample->widest == 2) ||
        (keyed && widths >> 1 & ((widths >> 1) - 1) &&
         (ragged || (c[0].content == NAMES && sample->dialect.separator != BLANKS)) &&
         (goes_on || integers == cells)))
        return keyed ? &ADJACENCY : &RAGGED;
    double nodes;
    if (!ragged || integers < cells)
        return NULL;
    return sample->rows[0].field_count <= 4 && parse_real(sample_text(sample, 0, 0), &nodes) &&
                   nodes >= c[0].max && nodes + 1 >= (double)sample->count
               ? &METIS
               : &RAGGED;
}

/* Triples are an edge list too, so only a file that is said to be SIF is taken for that. */
static const struct format *shape_of(struct evidence e, bool may_be_sif)
{
    if (is_matrix(e.survey->sample))
        return &MATRIX;
    if (e.header->width > 2)
        return NULL;
    return may_be_sif && is_triple(e.survey) ? &SIF : list_shape(e.survey);
}

const char *import_format(struct source *source)
{
    const struct format *format = signature_of(source);
    if (format)
        return format->import;
    struct sample sample = sample_take(source, &(struct read_options){0});
    struct survey *survey = survey_of(&sample, 0, NULL);
    format = shape_of((struct evidence){survey, &(struct header){.width = 0}},
                      strchr("\t ", sample.dialect.separator));
    survey_free(survey);
    sample_free(&sample);
    return format ? format->import : NULL;
}

static void refuse(const struct source *source, const struct format *format)
{
    struct text operand = {0};
    if (!format)
        return;
    if (!format->import)
        fail("%s: not an edge list: this is %s; export its edges as text, one pair a line",
             source->name, format->name);
    text_add_operand(&operand, source);
    fail("%s: not an edge list: this is %s; run ng-import --from %s%.*s | %s", source->name,
         format->name, format->import, (int)operand.length, text_span(&operand).start,
         message_tool());
}

void refuse_by_signature(struct source *source)
{
    refuse(source, signature_of(source));
}

/* The first run of marks in the text, if it has one between other bytes. */
static struct span marks_within(struct span text)
{
    size_t first = 0, end;
    while (first < text.length &&
           (!ispunct((unsigned char)text.start[first]) || strchr("._'", text.start[first])))
        first++;
    for (end = first;
         end < text.length && ispunct((unsigned char)text.start[end]) && text.start[end] != '\'';)
        end++;
    return (struct span){text.start + first, first && end < text.length ? end - first : 0};
}

void refuse_by_shape(struct evidence e, bool roles_given)
{
    const struct sample *sample = e.survey->sample;
    const struct column *c = e.survey->columns;
    size_t first = e.survey->first, tuples = 0, marked = 0;
    struct span marks = marks_within(sample_text(sample, first, 0));
    const struct format *format = shape_of(e, span_contains(span_of(sample->source->name), ".sif"));
    if (!roles_given || (format == &MATRIX && sample->widest > 3)) /* three may be u, v and t */
        refuse(sample->source, format);
    for (size_t row = first; row < sample->count && !roles_given; row++) {
        struct span text = sample_text(sample, row, 0);
        tuples += (span_starts(text, "(") || span_starts(text, "[")) && !span_has_any(text, ")]");
        marked += marks.length && memmem(text.start, text.length, marks.start, marks.length);
    }
    if (tuples == e.survey->rows && sample->dialect.separator != '\t')
        refuse_row(
            sample, first,
            "looks like a tuple or a list, and no pair of ids; put a tab between the two ends");
    if (!roles_given && sample->width == 1 && sample->widest > 2 && c->content == NAMES)
        refuse(sample->source, &RAGGED);
    if (roles_given || sample->widest > 1)
        return;
    if (marked == e.survey->rows && c[0].content == NAMES)
        fail_at(
            sample->source, sample->rows[first].line,
            "'%.*s' is a single column; if '%.*s' parts its fields, give --separator '%.*s', and "
            "--bipartite too if its ends are two kinds of node",
            SHOW(sample->rows[first].row.text), SHOW(marks), SHOW(marks));
    if (!never_repeats(c) || c[0].content == FRACTIONS || c[0].content == DATES)
        refuse_row(sample, first, "starts a single column, and no edge list");
}

bool sample_is_table(const struct sample *sample)
{
    struct span top = sample->top_comment;
    if (top.start != sample->last_comment.start || !starts_table_header(top))
        return false;
    for (size_t i = 1; i < top.length; i++)
        if (!isalnum((unsigned char)top.start[i]) && !strchr("_\t", top.start[i]))
            return false;
    struct sample tabbed = *sample;
    tabbed.dialect = (struct dialect){'\t'};
    struct header header = header_of_comment(&tabbed);
    struct field fields[SAMPLE_FIELDS];
    const struct row *first = &sample->rows[0].row;
    bool has_number = false, has_ends = false;
    size_t width =
        split_row(tabbed.dialect, first->text.start, first->next, fields, SAMPLE_FIELDS).width;
    for (size_t i = 0; i < header.width; i++) {
        double value;
        has_number |= parse_real(fields[i].text, &value) || is_missing(fields[i].text);
        for (size_t j = i + 1; j < header.width; j++) {
            enum naming naming = header_pair(&header, i, j).naming;
            has_ends |= naming == DIRECTIONS || (naming && j == i + 1 && i < 2);
        }
    }
    return width == header.width && has_number && !has_ends;
}

bool source_is_table(struct source *source)
{
    refuse_by_signature(source);
    struct sample sample = sample_take(source, &(struct read_options){0});
    bool table = sample_is_table(&sample);
    sample_free(&sample);
    return table;
}
