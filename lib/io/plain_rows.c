#include "io/plain_rows.h"

#include "io/scan.h"

enum { PLAIN_DIGITS = 18 };

/* The last byte of the line whose second field ends at `stop`; NULL if the rest needs care. */
static inline const char *end_of_row(const char *line, const char *stop, const char *end,
                                     char separator)
{
    stop = *stop == separator ? find_stop(stop, '"', '"') : stop;
    if (!is_line_end(*stop) || stop - line > MAX_LINE)
        return NULL;
    return stop + (stop[0] == '\r' && stop + 1 < end && stop[1] == '\n');
}

static inline void count_rows(struct parsed_block *block, const uint64_t *next_key, uint64_t loops)
{
    size_t keys = (size_t)(next_key - block->ids.keys);
    block->lines += (keys - block->ids.count) / 2;
    block->ids.count = keys;
    block->loops += loops;
}

/* The lengths of the two runs of digits that start a line. Most lines need one look. */
static inline void measure_pair(const char *line, size_t *first, size_t *second)
{
    uint32_t stops = nondigit_bits(line) | nondigit_bits(line + 16) << 16,
             later = stops & (stops - 1);
    if (UNLIKELY(!later)) {
        *first = digit_run(line);
        *second = is_line_end(line[*first]) ? 0 : digit_run(line + *first + 1);
    } else {
        *first = (size_t)__builtin_ctz(stops);
        *second = (size_t)__builtin_ctz(later) - *first - 1;
    }
}

WIDE_VECTORS const char *parse_integer_rows(const struct layout *layout, const char *line,
                                            const char *pause, const char *end,
                                            struct parsed_block *block)
{
    char separator = layout->dialect.separator;
    uint64_t *key = block->ids.keys + block->ids.count, loops = 0;
    while (line < pause) {
        size_t u_digits, v_digits;
        measure_pair(line, &u_digits, &v_digits);
        const char *v = line + u_digits + 1, *stop = v + v_digits;
        if (UNLIKELY(u_digits - 1 >= PLAIN_DIGITS || v_digits - 1 >= PLAIN_DIGITS ||
                     v[-1] != separator || (*line == '0' && u_digits > 1) ||
                     (*v == '0' && v_digits > 1)))
            break;
        if (UNLIKELY(*stop != '\n') && !(stop = end_of_row(line, stop, end, separator)))
            break;
        uint64_t u_id = digits_value(line, u_digits), v_id = digits_value(v, v_digits);
        *key++ = u_id;
        *key++ = v_id;
        loops += u_id == v_id;
        line = stop + 1;
    }
    count_rows(block, key, loops);
    return line;
}

/* Blanks, quotes, comment marks and the minus all come before the dot; 0xef may start a UTF-8 mark.
 */
static inline bool is_plain_name(struct span name)
{
    unsigned char first = (unsigned char)*name.start;
    return name.length && first >= '.' && first != 0xef && (unsigned char)span_end(name)[-1] > ' ';
}

static inline uint64_t key_of(struct id_batch *ids, struct span name)
{
    uint64_t key;
    return *name.start <= '9' && parse_plain_integer(name, &key) ? key : id_batch_name(ids, name);
}

WIDE_VECTORS const char *parse_name_rows(const struct layout *layout, const char *line,
                                         const char *pause, const char *end,
                                         struct parsed_block *block)
{
    char separator = layout->dialect.separator;
    unsigned char one = (unsigned char)separator, other = separator == BLANKS ? '\t' : one;
    uint64_t *key = block->ids.keys + block->ids.count, loops = 0;
    for (struct span last_u = {0}; line < pause; key += 2) {
        struct span u = span_between(line, find_stop(line, one, other));
        if (UNLIKELY(*span_end(u) != separator))
            break;
        struct span v = span_between(span_end(u) + 1, find_stop(span_end(u) + 1, one, other));
        const char *stop = end_of_row(line, span_end(v), end, separator);
        if (UNLIKELY(!stop || !is_plain_name(u) || !is_plain_name(v) ||
                     repeats_header(layout, u, v) ||
                     (layout->strict_width && (layout->width != 2 || !is_line_end(*span_end(v))))))
            break;
        key[0] = same_text(u, last_u) ? key[-2] : key_of(&block->ids, u); /* files come grouped */
        key[1] = key_of(&block->ids, v);
        loops += same_text(u, v);
        last_u = u;
        line = stop + 1;
    }
    count_rows(block, key, loops);
    return line;
}
