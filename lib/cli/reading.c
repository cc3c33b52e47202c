#include "cli/reading.h"

#include "base/message.h"

static const char *fields;
static int header, ids;

const struct option_spec READING_OPTIONS[] = {
    {"fields", 0, "t,u,v", "the fields of a row; - skips one", .text = &fields},
    {"header", 0, "yes|no", "whether the first row is a header", .choice = &header, .min = YES},
    {"ids", 0, "names|integers", "what the ids are", .choice = &ids, .min = IDS_NAMES},
    {0},
};

static struct roles parse_fields(const char *list)
{
    struct roles roles = {NO_COLUMN, NO_COLUMN, NO_COLUMN};
    size_t column = 0;
    bool sound = true;
    for (struct span rest = span_of(list), word; span_next(&rest, ',', &word); column++) {
        size_t *role = span_is(word, "u")   ? &roles.u
                       : span_is(word, "v") ? &roles.v
                       : span_is(word, "t") ? &roles.time
                                            : NULL;
        sound &= role ? *role == NO_COLUMN : span_is(word, "-");
        if (role)
            *role = column;
    }
    if (!sound || roles.u == NO_COLUMN || roles.v == NO_COLUMN || column > SAMPLE_FIELDS)
        fail_usage("--fields wants u and v once each, t at most once, and - for the others, as in "
                   "-,u,v,t; not '%s'",
                   list);
    return roles;
}

void reading_options_apply(struct read_options *options)
{
    options->header = (enum choice)header;
    options->ids = (enum id_kind)ids;
    if ((options->roles_given = fields != NULL))
        options->roles = parse_fields(fields);
}
