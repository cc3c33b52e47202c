/* Adjacency lists and SIF: a line names a node, and then its neighbours. */
#include "stream/import_formats.h"

#include "base/memory.h"
#include "base/message.h"
#include "stream/import_lines.h"

/* The node is mentioned even if it has no neighbours. */
static void add_neighbours(struct numbering *pairs, const struct lines *lines, size_t first)
{
    if (!lines->fields[0].text.length)
        FAIL_IN(lines, "the line does not start with a node");
    for (size_t i = first; i <= MAX(first, lines->row.width - 1); i++) {
        bool present = lines->fields[i].text.length > 0;
        numbering_add(pairs, lines->fields[0]);
        numbering_add(pairs, lines->fields[present ? i : 0]);
    }
}

/* Names may hold blanks only in a file that has tabs. */
void import_sif(struct draft *draft)
{
    char separator = span_has_any(text_span(&draft->text), "\t") ? '\t' : BLANKS;
    struct numbering pairs = {0};
    struct lines lines =
        lines_of(draft, (struct dialect){.separator = separator, .hashtags = true});
    while (next_row(&lines)) {
        if (lines.row.width == 2)
            FAIL_IN(&lines, "a kind of interaction has no node after it; is the file cut short?");
        if (!pairs.count && span_among(lines.fields[0].text, "PARTICIPANT_A source Source") &&
            span_among(lines.fields[2].text, "PARTICIPANT_B target Target"))
            FAIL_IN(&lines, "SIF has no header; read this table with ng-cat --fields u,-,v");
        add_neighbours(&pairs, &lines, 2);
    }
    draft_link_pairs(draft, &pairs, LISTED);
    release(pairs.numbers);
}

/* What stands after a line's node: the first of these that does so anywhere in the file. */
static const char *const AFTER_NODE[] = {"->", "\t", ": ", ",", ";"};

static const char *find_in(struct span line, const char *string)
{
    for (const char *at = line.start; at < span_end(line); at++)
        if (*at == *string && span_starts(span_between(at, span_end(line)), string))
            return at;
    return NULL;
}

/* Passes over comments, and leaves out the blanks around a line. */
static bool next_list(const char **at, struct span *line)
{
    do {
        *at += strspn(*at, " \t\r\n");
        *line = (struct span){*at, strcspn(*at, "\r\n")};
        *at = span_end(*line);
    } while (is_comment_mark(*line->start));
    while (line->length && strchr(" \t", span_end(*line)[-1]))
        line->length--;
    return line->length > 0;
}

/* A number that a blank or a colon follows is a whole node: `1 2,3` and `1:2,3` are not names. */
static const char *mark_after_node(const struct draft *draft)
{
    size_t best = LENGTH(AFTER_NODE), lines = 0, colons = 0, blanks = 0;
    struct span line;
    for (const char *at = draft->text.bytes; next_list(&at, &line);) {
        size_t digits = strspn(line.start, "0123456789");
        lines += digits < line.length;
        colons += digits && line.start[digits] == ':';
        blanks += digits && digits < line.length && line.start[digits] == ' ';
        for (size_t i = 0; i < best; i++)
            best = find_in(line, AFTER_NODE[i]) ? i : best;
    }
    const char *mark = best < LENGTH(AFTER_NODE) ? AFTER_NODE[best] : " ";
    return lines && colons == lines ? ":" : blanks == lines && strchr(",;", *mark) ? " " : mark;
}

/* Where the neighbours start, or the end of the line. */
static struct span neighbours_in(struct span line, const char *mark)
{
    const char *found = find_in(line, mark);
    return span_between(found ? found + strlen(mark) : span_end(line), span_end(line));
}

static char separator_of_neighbours(const struct draft *draft, const char *mark)
{
    bool commas = false, semicolons = false, blank_in_name = false;
    struct span line;
    for (const char *at = draft->text.bytes; next_list(&at, &line);) {
        struct span list = neighbours_in(line, mark);
        if (span_has_any(list, "\t"))
            return '\t';
        commas = commas || span_has_any(list, ",");
        semicolons = semicolons || span_has_any(list, ";");
        struct span node = span_between(line.start, list.start);
        blank_in_name = blank_in_name || (*mark == '\t' && span_has_any(node, " "));
    }
    if (strchr(",;", *mark))
        return *mark;
    return (char)(commas ? ',' : semicolons ? ';' : blank_in_name ? '\t' : BLANKS);
}

/* Rewrites `a: [b, c]` and its like as `a, b, c`. Returns the one separator that is left. */
static char unify_separators(struct draft *draft)
{
    const char *mark = mark_after_node(draft);
    char separator = separator_of_neighbours(draft, mark);
    struct span line;
    for (const char *at = draft->text.bytes; *mark != separator && next_list(&at, &line);) {
        char *found = (char *)find_in(line, mark), *last = (char *)span_end(line) - 1;
        if (!found && *mark == ':' && *last == ':')
            *last = ' ';
        if (!found)
            continue;
        memset(found, ' ', strlen(mark));
        char *first = found + strspn(found, " ");
        if ((*first == '[' && *last == ']') || (*first == '{' && *last == '}'))
            *first = *last = ' ';
        *found = separator;
    }
    return separator;
}

/* What the lines have in common, the first aside, since it may be a header. */
struct habits {
    size_t lines;
    bool numbered; /* each starts with an integer */
    bool counted;  /* the second field counts those after it */
};

static struct habits habits_of(struct lines lines)
{
    struct habits habits = {0, true, true};
    for (bool first = true; next_row(&lines); first = false) {
        uint64_t count;
        habits.lines += !first;
        habits.numbered &= first || is_numeral(lines.fields[0].text);
        habits.counted &= first || (parse_plain_integer(lines.fields[1].text, &count) &&
                                    count + 2 == lines.row.width);
    }
    return habits;
}

void import_adjacency(struct draft *draft)
{
    enum { TELLING_LINES = 3 };
    struct dialect dialect = {.separator = unify_separators(draft)};
    struct habits habits = habits_of(lines_of(draft, dialect));
    if (habits.counted && habits.lines > TELLING_LINES)
        fail("%s: the second field of each line counts the neighbours, and is no node; cut it out",
             draft->source->name);
    bool numbered = habits.numbered && habits.lines >= TELLING_LINES;
    struct numbering pairs = {0};
    struct lines lines = lines_of(draft, dialect);
    for (bool first = true; next_row(&lines); first = false) {
        if (first && numbered && !is_numeral(lines.fields[0].text) &&
            !is_numeral(lines.fields[1].text)) {
            draft->remark = " under a header";
            continue;
        }
        for (size_t i = 1; i < lines.row.width; i++) {
            struct span name = lines.fields[i].text;
            if (name.length && (numbered ? !is_numeral(name) : *name.start == '{'))
                FAIL_IN(&lines, "'%.*s' is not like the nodes; take weights out of the list",
                        SHOW(name));
        }
        add_neighbours(&pairs, &lines, 1);
    }
    draft_link_pairs(draft, &pairs, LISTED);
    release(pairs.numbers);
}
