#include "stream/export.h"

#include "base/message.h"
#include "bytes/output.h"

#include <locale.h>
#include <stdlib.h>

/* In the patterns for lines, U and V stand for the ids of the ends. */
struct format {
    const char *head, *node, *edge, *tail;
    void (*add_name)(struct text *text, struct span name);
};

/* An apostrophe is how a spreadsheet is told that a cell is text; it then gets one too. */
static void add_csv_name(struct text *text, struct span name)
{
    struct text marked = {0};
    if (strchr("=+-@\t'", *name.start) && !is_numeral(name)) {
        text_add_byte(&marked, '\'');
        text_add(&marked, name);
        name = text_span(&marked);
    }
    if (span_has_any(name, "\",;\t #%"))
        text_add_quoted(text, name, '"');
    else
        text_add(text, name);
    text_free(&marked);
}

static void add_escaped(struct text *text, struct span name, const char *special,
                        const char *const *escapes)
{
    for (size_t i = 0; i < name.length; i++) {
        const char *found = strchr(special, name.start[i]);
        if (found)
            text_add_string(text, escapes[found - special]);
        else
            text_add_byte(text, name.start[i]);
    }
}

/* Graphviz expands backslashes and entities when it draws a name. */
static void add_dot_name(struct text *text, struct span name)
{
    add_escaped(text, name, "\"\\&", (const char *const[]){"\\\"", "\\\\", "&amp;"});
}

static void add_xml_name(struct text *text, struct span name)
{
    add_escaped(text, name, "\"&<>\t",
                (const char *const[]){"&quot;", "&amp;", "&lt;", "&gt;", "&#9;"});
}

static const struct format FORMATS[] = {
    [TO_CSV] = {"source,target\n", NULL, "U,V\n", "", add_csv_name},
    [TO_MTX] = {"%%MatrixMarket matrix coordinate pattern symmetric\n", NULL, "U V\n", "", NULL},
    [TO_DOT] = {"graph {\n", "  \"U\";\n", "  \"U\" -- \"V\";\n", "}\n", add_dot_name},
    [TO_GRAPHML] = {"<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
                    "  <key id=\"name\" for=\"node\" attr.name=\"name\" attr.type=\"string\"/>\n"
                    "  <graph edgedefault=\"undirected\">\n",
                    "    <node id=\"U\"><data key=\"name\">U</data></node>\n",
                    "    <edge source=\"U\" target=\"V\"/>\n", "  </graph>\n</graphml>\n",
                    add_xml_name},
};

struct exporting {
    const struct format *format;
    const struct edge *edges;
    const struct labels *labels;
};

static void add_id(const struct exporting *job, uint32_t node, struct text *text)
{
    uint64_t key = job->format->add_name ? label_key(job->labels, node) : (uint64_t)node + 1;
    if (is_name_key(key))
        job->format->add_name(text, label_name(job->labels, key));
    else
        text_add_integer(text, key);
}

static void add_line(const struct exporting *job, const char *pattern, struct edge ends,
                     struct text *text)
{
    while (*pattern) {
        size_t literal = 0;
        while (pattern[literal] && pattern[literal] != 'U' && pattern[literal] != 'V')
            literal++;
        text_add(text, (struct span){pattern, literal});
        pattern += literal;
        if (*pattern)
            add_id(job, *pattern++ == 'U' ? ends.u : ends.v, text);
    }
}

static void format_nodes(void *context, const struct chunk *chunk, struct text *text)
{
    const struct exporting *job = context;
    for (uint32_t node = (uint32_t)chunk->first; node < chunk->first + chunk->count; node++)
        add_line(job, job->format->node, (struct edge){node, node}, text);
}

static void format_edges(void *context, const struct chunk *chunk, struct text *text)
{
    const struct exporting *job = context;
    for (const struct edge *e = job->edges + chunk->first;
         e < job->edges + chunk->first + chunk->count; e++) {
        struct edge lower_triangle = {MAX(e->u, e->v), MIN(e->u, e->v)};
        add_line(job, job->format->edge, job->format->add_name ? *e : lower_triangle, text);
    }
}

/* XML has no way to write control characters, or bytes that are not UTF-8. */
static void require_xml_names(const struct labels *labels, uint32_t nodes)
{
    if (labels->names.length && !setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "en_US.UTF-8");
    for (uint32_t node = 0; node < nodes && labels->names.length; node++) {
        char spare[TEXT_SLACK];
        struct span name = label_text(labels, label_key(labels, node), spare);
        for (struct span rest = name; rest.length;) {
            wchar_t c = (unsigned char)*rest.start;
            int length = c < 128 ? 1 : mbtowc(&c, rest.start, rest.length);
            if (length < 1 || (c < ' ' && c != '\t') || c == 0xfffe || c == 0xffff || c > 0x10ffff)
                fail("the name '%.*s' is not UTF-8 text, as GraphML must be; convert the file with "
                     "iconv, or give --relabel",
                     SHOW(name));
            rest = span_from(rest, (size_t)length);
        }
    }
}

bool export_format_of(const char *path, int *format)
{
    /* Streams are often called .csv, and as CSV they would lose their isolated nodes. */
    static const char *const EXTENSIONS[] = {
        [TO_MTX] = "mtx", [TO_DOT] = "dot gv", [TO_GRAPHML] = "graphml"};
    if (path && has_extension(path, "gml gexf"))
        fail_usage("%s: cannot write that format; programs that read it also read .graphml", path);
    for (size_t i = TO_MTX; path && i < LENGTH(EXTENSIONS); i++) {
        if (has_extension(path, EXTENSIONS[i])) {
            *format = (int)i;
            return true;
        }
    }
    return false;
}

void export_graph(struct graph *graph, const struct labels *labels, enum export_format format)
{
    struct exporting job = {&FORMATS[format], graph->events, labels};
    if (format == TO_GRAPHML)
        require_xml_names(labels, graph->nodes);
    graph_drop_announcements(graph);
    text_add_string(output_text(), job.format->head);
    if (format == TO_MTX)
        text_printf(output_text(), "%u %u %zu\n", graph->nodes, graph->nodes, graph->event_count);
    if (job.format->node)
        output_chunks((struct chunk_source){NULL, format_nodes, &job, graph->nodes});
    output_chunks((struct chunk_source){NULL, format_edges, &job, graph->event_count});
    text_add_string(output_text(), job.format->tail);
}
