#include "layout/vocabulary.h"

#include <ctype.h>

enum { LONGEST_NAME = 40 };

static const char *const DIRECTION_PAIRS[][2] = {
    {"source", "target"},     {"source", "destination"},
    {"source", "dest"},       {"source", "sink"},
    {"src", "dst"},           {"src", "dest"},
    {"src", "tgt"},           {"src", "trg"},
    {"src", "target"},        {"from", "to"},
    {"sender", "receiver"},   {"sender", "recipient"},
    {"caller", "callee"},     {"follower", "followee"},
    {"follower", "followed"}, {"citing", "cited"},
    {"ego", "alter"},         {"origin", "destination"},
    {"origin", "dest"},
};

static const char ROLES[] =
    "node vertex id name user person friend author coauthor paper actor movie item product member "
    "group gene protein parent child head tail start end first second left right neighbor "
    "neighbour contact employee manager character word page link userid itemid movieid productid "
    "friendid authorid paperid nodeid";

static const char TWIN_STEMS[] =
    "v x col column var field family city station airport country entity";

struct plain_name {
    char letters[LONGEST_NAME];
    size_t length;
};

/* Lower-case letters and digits only; empty for text that is no plain name. */
static struct span plain(struct span text, struct plain_name *name)
{
    name->length = 0;
    for (size_t i = 0; i < text.length && text.length <= LONGEST_NAME; i++) {
        unsigned char byte = (unsigned char)text.start[i];
        if (isalnum(byte))
            name->letters[name->length++] = (char)tolower(byte);
        else if (byte > 127)
            return (struct span){name->letters, 0};
    }
    return (struct span){name->letters, name->length};
}

/* Whether the names are the same but for these words, at their start or at their end. */
static bool differ_by(struct span first, struct span second, const char *const words[2])
{
    size_t one = strlen(words[0]), other = strlen(words[1]);
    if (first.length < one || first.length - one + other != second.length)
        return false;
    size_t rest = first.length - one;
    return (span_starts(first, words[0]) && span_starts(second, words[1]) &&
            memcmp(first.start + one, second.start + other, rest) == 0) ||
           (span_ends(first, words[0]) && span_ends(second, words[1]) &&
            memcmp(first.start, second.start, rest) == 0);
}

static bool lead_to(struct span from, struct span to)
{
    for (size_t i = 0; i < LENGTH(DIRECTION_PAIRS); i++)
        if (differ_by(from, to, DIRECTION_PAIRS[i]))
            return true;
    return false;
}

bool names_direction(struct span from, struct span to)
{
    struct plain_name one, other;
    return lead_to(plain(from, &one), plain(to, &other));
}

static enum end_names twins(struct span first, struct span second)
{
    if (first.length != second.length || memcmp(first.start, second.start, first.length - 1) != 0)
        return NOT_END_NAMES;
    struct span stem = {first.start, first.length - 1};
    struct span marks = {(char[]){first.start[stem.length], second.start[stem.length]}, 2};
    if (!stem.length)
        return span_among(marks, "uv ij vw xy") ? TWIN_COLUMNS : NOT_END_NAMES;
    if (!span_among(marks, "12 01 ab xy uv ij") ||
        isdigit((unsigned char)stem.start[stem.length - 1]))
        return NOT_END_NAMES;
    return span_among(stem, ROLES) || span_among(stem, TWIN_STEMS) ? TWIN_COLUMNS : TWIN_WORDS;
}

enum end_names end_names_of(struct span first, struct span second)
{
    struct plain_name one, other;
    first = plain(first, &one);
    second = plain(second, &other);
    if (!first.length || !second.length)
        return NOT_END_NAMES;
    if (lead_to(first, second) || lead_to(second, first))
        return DIRECTIONS;
    if (!span_equal(first, second) && span_among(first, ROLES) && span_among(second, ROLES))
        return ROLE_WORDS;
    return twins(first, second);
}

bool may_name_end(struct span text)
{
    size_t digits = 0;
    while (digits < text.length && isdigit((unsigned char)text.start[text.length - 1 - digits]))
        digits++;
    if (digits < 2)
        return text.length <= LONGEST_NAME;
    struct plain_name name;
    text = plain(text, &name);
    for (size_t i = 0; i < 2 * LENGTH(DIRECTION_PAIRS); i++)
        if (text.length && *text.start == *DIRECTION_PAIRS[i / 2][i % 2] &&
            span_starts(text, DIRECTION_PAIRS[i / 2][i % 2]))
            return true;
    return false;
}

static struct span family_of(struct span name)
{
    size_t length = name.length;
    while (length && isdigit((unsigned char)name.start[length - 1]))
        length--;
    return length ? (struct span){name.start, length - (length == name.length)} : span_of("0");
}

bool same_family(struct span one, struct span other)
{
    return span_equal(family_of(one), family_of(other));
}

static bool is_one_of(struct span text, const char *words)
{
    struct plain_name name;
    return span_among(plain(text, &name), words);
}

bool names_time(struct span text)
{
    return is_one_of(
        text, "t ts time timestamp timestep date datetime epoch unixtime unixts unixtimestamp "
              "year day when created createdat createdutc creationdate sentat eventtime "
              "eventdate starttime startdate timeset onset");
}

bool names_index(struct span text)
{
    return !text.length || is_one_of(text, "unnamed0 index idx id row rowid no x edge edgeid eid");
}

bool names_quantity(struct span text)
{
    struct plain_name name;
    return names_frequency(text) || span_ends(plain(text, &name), "id") ||
           is_one_of(text, "weight w value amount size bytes capacity cost distance length score");
}

bool names_frequency(struct span text)
{
    return is_one_of(text, "count counts frequency freq n number nodes occurrences");
}
