#include "text/binary.h"

static const struct signature {
    const char *start, *format;
} BINARY[] = {
    {"PK\3\4", "a zip archive or an xlsx workbook; unzip it, or save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"},
    {"BZh91AY&SY", "bzip2 data; pipe it through bzcat"},
    {"\xfd\x37zXZ", "xz data; pipe it through xzcat"},
    {"\x28\xb5\x2f\xfd", "zstd data; pipe it through zstdcat"},
    {"\x1f\x8b", "gzip data inside gzip data; pipe it through zcat"},
};

enum { TAR_MAGIC_AT = 257 };

const char *binary_format(struct span text)
{
    /* Names may look like anything, and a stream's first line has a tab between two. */
    const char *tab = memchr(text.start, '\t', text.length);
    if (tab && !span_has_any(span_between(text.start, tab), "\n") && !is_binary(text))
        return NULL;
    for (size_t i = 0; i < LENGTH(BINARY); i++)
        if (span_starts(text, BINARY[i].start))
            return BINARY[i].format;
    if (text.length > TAR_MAGIC_AT && span_starts(span_from(text, TAR_MAGIC_AT), "ustar") &&
        is_binary(text))
        return "a tar archive; unpack it";
    /* In UTF-16, every other byte of plain letters is 0. */
    bool wide = text.length > 3 && (text.start[0] ? !text.start[1] && !text.start[3]
                                                  : text.start[1] && !text.start[2]);
    return wide ? "UTF-16 text without its mark; save it as UTF-8, or convert it with iconv" : NULL;
}
