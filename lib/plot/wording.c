#include "plot/wording.h"

/* Control characters, Latin-1's too, become blanks. */
static void add_printable(struct text *out, struct span text)
{
    for (; text.length; text = after_characters(text, 1)) {
        unsigned char byte = (unsigned char)*text.start;
        size_t length = utf8_length(text);
        if (byte < ' ' || byte == 0x7f || (!length && byte < 0xa0) ||
            (length == 2 && byte == 0xc2 && (unsigned char)text.start[1] < 0xa0))
            text_add_byte(out, ' ');
        else if (length)
            text_add(out, (struct span){text.start, length});
        else
            text_end_at(out, put_utf8(text_room(out, 2), byte));
    }
}

struct text fitted_text(struct span text, struct text_box box)
{
    struct text out = {0};
    size_t width = (size_t)MAX(box.width, 5);
    for (size_t line = 1; line < box.lines && after_characters(text, width).length; line++) {
        const char *limit = after_characters(text, width).start, *end = limit;
        while (end > text.start && *end != ' ')
            end--;
        end = end > text.start ? end : limit;
        add_printable(&out, span_between(text.start, end));
        text_add_byte(&out, '\n');
        text = span_between(end + (*end == ' '), span_end(text));
    }
    size_t count = character_count(text), tail = (width - 2) / 2;
    if (count > width) {
        add_printable(&out,
                      span_between(text.start, after_characters(text, width - 2 - tail).start));
        text_add_string(&out, "..");
        text = after_characters(text, count - tail);
    }
    add_printable(&out, text);
    return out;
}

size_t lines_needed(struct span text, struct text_box box)
{
    struct text fitted = fitted_text(text, box);
    size_t lines = fitted.length > 0;
    for (size_t i = 0; i < fitted.length; i++)
        lines += fitted.bytes[i] == '\n';
    text_free(&fitted);
    return lines;
}

/*
 * Between single quotes gnuplot leaves all alone, but version 5.4 misreads a doubled quote at the
 * start or twice in a row. Between double quotes it runs backticks, unless they are in octal.
 */
void add_gnuplot_string(struct text *script, struct span text)
{
    static const char SPECIAL[] = "\"'`\\@#$\n\r";
    if (!span_has_any(text, "'\n\r")) {
        text_add_quoted(script, text, '\'');
        return;
    }
    text_add_byte(script, '"');
    for (const char *at = text.start; at < span_end(text); at++) {
        /* gnuplot would take a digit after an escape for a fourth digit of it. */
        bool follows_escape = at > text.start && strchr(SPECIAL, at[-1]);
        if (strchr(SPECIAL, *at) || (follows_escape && *at >= '0' && *at <= '7'))
            text_printf(script, "\\%03o", (unsigned char)*at);
        else
            text_add_byte(script, *at);
    }
    text_add_byte(script, '"');
}

void replace_all(struct text *text, const char *old, const char *new)
{
    struct text out = {0};
    for (struct span rest = text_span(text); rest.length;) {
        bool found = span_starts(rest, old);
        text_add(&out, found ? span_of(new) : (struct span){rest.start, 1});
        rest = span_from(rest, found ? strlen(old) : 1);
    }
    text_free(text);
    *text = out;
}
