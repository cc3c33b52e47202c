#include "plot/wording.h"

/* The bytes of the character at the start; 0 if that is no UTF-8, or one that XML forbids. */
static size_t sequence_length(struct span text)
{
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.start;
    if (*bytes < 0x80)
        return 1;
    size_t length = *bytes < 0xc0   ? 0
                    : *bytes < 0xe0 ? 2
                    : *bytes < 0xf0 ? 3
                    : *bytes < 0xf8 ? 4
                                    : 0;
    uint32_t code = *bytes & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if (i == text.length || (bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool forbidden =
        code > 0x10ffff || (code >= 0xd800 && code < 0xe000) || (code & 0xfffe) == 0xfffe;
    return code < LEAST[length] || forbidden ? 0 : length;
}

static struct span after_characters(struct span text, size_t count)
{
    for (; count && text.length; count--)
        text = span_from(text, MAX(sequence_length(text), 1));
    return text;
}

size_t character_count(struct span text)
{
    size_t count = 0;
    for (; text.length; count++)
        text = after_characters(text, 1);
    return count;
}

static void add_printable(struct text *out, struct span text)
{
    for (; text.length; text = after_characters(text, 1)) {
        unsigned char byte = (unsigned char)*text.start;
        size_t length = sequence_length(text);
        if (byte < ' ' || byte == 0x7f || (!length && byte < 0xa0) ||
            (length == 2 && byte == 0xc2 && (unsigned char)text.start[1] < 0xa0))
            text_add_byte(out, ' ');
        else if (length)
            text_add(out, (struct span){text.start, length});
        else
            text_printf(out, "%c%c", 0xc0 | byte >> 6, 0x80 | (byte & 0x3f));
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
    if (!span_has_any(text, "'\n\r")) {
        text_add_quoted(script, text, '\'');
        return;
    }
    text_add_byte(script, '"');
    for (const char *at = text.start; at < span_end(text); at++)
        if (strchr("\"'`\\@#$\n\r", *at) ||
            (at > text.start && *at >= '0' && *at <= '7' && strchr("\"'`\\@#$\n\r", at[-1])))
            text_printf(script, "\\%03o",
                        (unsigned char)*at); /* gnuplot would take a fourth digit */
        else
            text_add_byte(script, *at);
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
