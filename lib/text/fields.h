/* Splits rows into fields, with double quotes as in RFC 4180. */
#pragma once

#include "base/text.h"

#include <ctype.h>

enum { MAX_FIELDS = 256, MAX_LINE = 1 << 20 };

/* As a separator: any run of spaces and tabs. */
enum { BLANKS = ' ' };

struct field {
    struct span text; /* without the blanks or quotes around it; doubled quotes stay doubled */
    bool quoted;
};

enum row_fault { ROW_SOUND, ROW_OPEN_QUOTE, ROW_STRAY_QUOTE };

struct row {
    struct span text;  /* without its line end */
    const char *next;  /* where the next row starts */
    size_t lines;      /* more than 1 if a quoted field spans lines, or several are empty */
    size_t width;      /* up to the last field that is not empty; 0 for a blank row or a comment */
    size_t separators; /* between fields, empty ones included */
    bool comment;
    enum row_fault fault;
};

struct dialect {
    char separator;
    bool hashtags;   /* whether a # or % that is glued to a word starts a name, and not a comment */
    char terminator; /* that ends each row, and is no part of its last field; or NUL */
    struct span more; /* the rest of a separator of several bytes */
};

/*
 * Splits the row at `start`, and stores its first `room` fields; those that it lacks are empty.
 * The text must have a line end just before `end`.
 */
struct row split_row(struct dialect dialect, const char *start, const char *end,
                     struct field *fields, size_t room);

/* False if a look at the last quotes of these whole lines shows that no field is left open. */
bool may_end_in_quotes(struct dialect dialect, struct span lines);

/* Adds the text of a field, with its doubled quotes single. */
void text_add_field(struct text *text, struct field field);

/* The same in place, for text that is the caller's to change. */
struct span unescape_field(struct field field);

/* Whether a name would be misread in a stream if it were bare. It must not be empty. */
bool needs_quotes(struct span name, bool starts_line);

const char *row_fault_text(enum row_fault fault);

static inline bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

static inline bool is_comment_mark(char byte)
{
    return byte == '#' || byte == '%';
}

#define UTF8_MARK "\xef\xbb\xbf"

/* The header of a table starts with a # that is glued to a letter. */
static inline bool starts_table_header(struct span text)
{
    return text.length > 1 && *text.start == '#' && isalpha((unsigned char)text.start[1]);
}
