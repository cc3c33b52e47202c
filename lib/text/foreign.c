#include "text/foreign.h"

#include "text/fields.h"

#include <ctype.h>

#define EXPORT "; export its edges as text, one pair a line"
#define UTF16 "UTF-16 text; save it as UTF-8, or use iconv -f UTF-16 -t UTF-8"

static const struct signature {
    const char *start, *format;
} BINARY[] = {
    {"PK\3\4", "a zip archive or an xlsx workbook; unzip it, or save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"},
    {"\xff\xfe", UTF16},
    {"\xfe\xff", UTF16},
    {"BZh91AY&SY", "bzip2 data; pipe it through bzcat"},
    {"\xfd\x37zXZ", "xz data; pipe it through xzcat"},
    {"\x28\xb5\x2f\xfd", "zstd data; pipe it through zstdcat"},
    {"\x1f\x8b", "gzip data inside gzip data; pipe it through zcat"},
};

/* A blank in a signature stands for any white space, or none. */
static const struct signature TEXTUAL[] = {
    {"*vertices", "a Pajek file" EXPORT},
    {"*network", "a Pajek file" EXPORT},
    {"graph [", "a GML file" EXPORT},
    {"creator \"", "a GML file" EXPORT},
    {"<?xml", "XML, such as GraphML or GEXF" EXPORT},
    {"<graphml", "GraphML" EXPORT},
    {"<gexf", "GEXF" EXPORT},
    {"<!doctype", "a web page; download the raw file"},
    {"<html", "a web page; download the raw file"},
    {"{ \"", "JSON" EXPORT},
    {"[ {", "JSON" EXPORT},
    {"[ [", "JSON" EXPORT},
    {"nodedef>", "a GDF file" EXPORT},
    {"dl n =", "a UCINET DL file" EXPORT},
    {"leda.graph", "a LEDA file" EXPORT},
};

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

static struct span skip_comments(struct span text)
{
    if (span_starts(text, UTF8_MARK))
        text = span_from(text, 3);
    while (text.length && (isspace((unsigned char)*text.start) || is_comment_mark(*text.start)))
        text = span_from(text, is_comment_mark(*text.start) ? first_line(text).length : 1);
    return text;
}

static const char *binary_format(struct span text)
{
    for (size_t i = 0; i < LENGTH(BINARY); i++)
        if (span_starts(text, BINARY[i].start))
            return BINARY[i].format;
    if (text.length > 262 && memcmp(text.start + 257, "ustar", 5) == 0)
        return "a tar archive; unpack it";
    return text.length > 3 && (text.start[0] ? !text.start[1] && !text.start[3]
                                             : text.start[1] && !text.start[2])
               ? UTF16
               : NULL;
}

const char *foreign_format(struct span beginning)
{
    struct span text = skip_comments(beginning), line = first_line(text);
    /* Names may look like anything, and a stream's first line has its only tab between two. */
    const char *tab = memchr(line.start, '\t', line.length);
    bool like_stream = tab && !starts_loosely(line, "*vertices");
    if (like_stream && !memchr(beginning.start, 0, beginning.length))
        return NULL;
    if (binary_format(beginning))
        return binary_format(beginning);
    for (size_t i = 0; i < LENGTH(TEXTUAL); i++)
        if (starts_loosely(text, TEXTUAL[i].start))
            return TEXTUAL[i].format;
    bool dot = starts_loosely(line, "graph") || starts_loosely(line, "digraph") ||
               starts_loosely(line, "strict ");
    return dot && span_has_any(line, "{") &&
                   (span_contains(text, "--") || span_contains(text, "->"))
               ? "a Graphviz DOT file" EXPORT
               : NULL;
}
