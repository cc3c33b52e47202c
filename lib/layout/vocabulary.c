#include "layout/vocabulary.h"

#include "text/take.h"
#include "text/token.h"

#include <ctype.h>

enum { LONGEST_NAME = 40 };

/* clang-format off */
static const char *const DIRECTION_PAIRS[][2] = {
    {"source", "target"}, {"source", "destination"}, {"source", "dest"}, {"source", "sink"},
    {"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"}, {"src", "target"},
    {"from", "to"}, {"sender", "receiver"}, {"sender", "recipient"}, {"caller", "callee"},
    {"follower", "followee"}, {"follower", "followed"}, {"citing", "cited"}, {"ego", "alter"},
    {"origin", "destination"}, {"origin", "dest"}, {"origen", "destino"}, {"start", "end"},
    {"caller", "receiver"}, {"exporter", "importer"}};
/* clang-format on */

/* Words for a node by what it is, and by how it stands to another. */
#define THINGS                                                                                     \
    "user person author paper actor movie item product member group gene protein character word "  \
    "page"
#define KINDS                                                                                      \
    THINGS " film book song artist tag hashtag drug disease compound customer student course "     \
           "hero comic"
#define RELATIONS                                                                                  \
    "node vertex friend coauthor parent child head tail start end first second left right "        \
    "neighbor neighbour contact employee manager link subject object"
#define NODE_WORDS KINDS " " RELATIONS " id name label source target regulator"

static const char TWIN_STEMS[] =
    THINGS " " RELATIONS " id name v x col column var field family city station airport country "
           "entity";

static const char *const TOPICS[] = {
    [TIME] = "t ts time timestamp timestep date datetime epoch unixtime unixts unixtimestamp year "
             "month day when created createdat createdutc creationdate sentat eventtime eventdate "
             "starttime startdate startedat timeset onset",
    [INDEX] = "unnamed0 index idx row rowid edge edgeid eid",
    [ID] = "id no x",
    [LABEL] = "label name title",
    [THING] = KINDS,
    [NODE] = NODE_WORDS,
    [QUANTITY] = "weight w value amount size bytes capacity cost distance length score rating sign "
                 "strength duration minutes traveltime correlation similarity demand flow degree "
                 "nodes edges count counts frequency freq occurrences",
    [FREQUENCY] = "count counts frequency freq n number nodes occurrences",
};

/* Lower-case letters and digits only; empty for text that is no plain name. */
static struct span plain(struct span text, char letters[LONGEST_NAME])
{
    size_t length = 0;
    for (size_t i = 0; i < text.length && text.length <= LONGEST_NAME; i++) {
        unsigned char byte = (unsigned char)text.start[i];
        if (byte > 127)
            return (struct span){letters, 0};
        if (isalnum(byte))
            letters[length++] = (char)tolower(byte);
    }
    return (struct span){letters, length};
}

static struct span without_id(struct span name)
{
    return (struct span){name.start,
                         name.length - (name.length > 2 && span_ends(name, "id") ? 2 : 0)};
}

/* By what stands before and after the word for the direction. */
static enum subject subject_of(struct span before, struct span after)
{
    struct span rest = after.length ? after : before;
    return !rest.length ? OF_NODES
           : span_ends(rest, "id") || span_contains(before, "node") || span_contains(after, "node")
               ? OF_IDS
           : span_ends(rest, "name") || span_among(rest, "ip ipaddr addr address") ? OF_NAMES
                                                                                   : OF_ANYTHING;
}

/* Whether `one` turns into `other` when its first word is replaced by the second. */
static bool differ_by(struct span one, struct span other, const char *const words[2],
                      enum subject *subject)
{
    size_t here = strlen(words[0]), there = strlen(words[1]);
    for (size_t at = 0; one.length + there == other.length + here && at + here <= one.length;
         at++) {
        if (span_starts(span_from(one, at), words[0]) &&
            span_starts(span_from(other, at), words[1]) &&
            span_equal(span_from(one, at + here), span_from(other, at + there))) {
            *subject = subject_of((struct span){one.start, at}, span_from(one, at + here));
            return true;
        }
        if (one.start[at] != other.start[at])
            break;
    }
    return false;
}

/* Names that differ only in a last mark, such as node1 and node2, or u and v. */
static struct pair_names twins(struct span first, struct span second)
{
    size_t last = first.length - 1;
    if (first.length != second.length || memcmp(first.start, second.start, last) != 0)
        return (struct pair_names){0};
    struct span stem = {first.start, last};
    struct span marks = {(char[]){first.start[last], second.start[last]}, 2};
    if (!span_among(marks, last ? "12 01 ab xy uv ij" : "uv ij vw xy"))
        return (struct pair_names){0};
    if (!last)
        return (struct pair_names){TWIN_COLUMNS};
    return span_among(without_id(stem), TWIN_STEMS)
               ? (struct pair_names){TWIN_COLUMNS, OF_NAMES}
               : (struct pair_names){is_digit(stem.start[last - 1]) ? NO_PAIR : TWIN_WORDS,
                                     span_ends(stem, "id") ? OF_NAMES : OF_ANYTHING};
}

bool may_name_end(struct span text)
{
    return text.length && text.length <= LONGEST_NAME &&
           !(text.length > 1 && is_digit(span_end(text)[-1]) && is_digit(span_end(text)[-2]));
}

struct pair_names pair_names_of(struct span first, struct span second)
{
    char letters[2][LONGEST_NAME];
    if (!may_name_end(first) || !may_name_end(second) ||
        !(first = plain(first, letters[0])).length || !(second = plain(second, letters[1])).length)
        return (struct pair_names){0};
    bool interval = span_is(first, "start") || span_is(second, "start"); /* as often of time */
    for (size_t i = 0; i < LENGTH(DIRECTION_PAIRS) && !interval; i++) {
        enum subject subject;
        bool reversed = differ_by(second, first, DIRECTION_PAIRS[i], &subject);
        if (reversed || differ_by(first, second, DIRECTION_PAIRS[i], &subject))
            return (struct pair_names){DIRECTIONS, subject, reversed};
    }
    if (!span_equal(first, second) && span_among(without_id(first), NODE_WORDS) &&
        span_among(without_id(second), NODE_WORDS))
        return (struct pair_names){ROLE_WORDS};
    return twins(without_id(first), without_id(second));
}

static struct span family_of(struct span name)
{
    size_t length = name.length;
    while (length && is_digit(name.start[length - 1]))
        length--;
    return length ? (struct span){name.start, length - (length == name.length)} : span_of("0");
}

bool same_family(struct span one, struct span other)
{
    return span_equal(family_of(one), family_of(other));
}

/* As in author and first_author, but not user and user_group. */
static bool is_qualified(struct span name, struct span by_more)
{
    return name.length > 1 && memmem(by_more.start, by_more.length, name.start, name.length) &&
           !(memcmp(by_more.start, name.start, name.length) == 0 &&
             names(THING, span_from(by_more, name.length)));
}

/* At a capital after a small letter (homeTeam), or before one (WTeam). */
static bool starts_camel_word(const char *at, const char *end)
{
    return at < end && isupper((unsigned char)*at) &&
           (islower((unsigned char)at[-1]) || (at + 1 < end && islower((unsigned char)at[1])));
}

/* The last word that says what a column holds: Team in WTeamID, and root in pre_root_id. */
static struct span last_word(struct span name)
{
    const char *end = span_end(name), *start = end;
    while (start > name.start && isalpha((unsigned char)start[-1]) &&
           !starts_camel_word(start, end))
        start--;
    char letters[LONGEST_NAME];
    struct span word = span_between(start, end);
    bool generic =
        span_among(plain(word, letters), "id idx index no num number key code name node");
    return start > name.start && (generic || start == end)
               ? last_word((struct span){name.start, name.length - MAX(word.length, 1)})
               : word;
}

bool names_one_kind(struct span first, struct span second)
{
    static const char relations[] = RELATIONS
        " follower followee following follows reference citation cites reply mention "
        "retweet other partner peer boss winner loser home away predator prey rater ratee pre "
        "post white black resource consumer case infector";
    char letters[2][LONGEST_NAME];
    enum naming naming = pair_names_of(first, second).naming;
    if ((naming && naming != ROLE_WORDS) ||
        (last_word(first).length && same_word(last_word(first), last_word(second))))
        return true;
    first = without_id(plain(first, letters[0]));
    second = without_id(plain(second, letters[1]));
    bool user_and_item = span_is(first, "u") && span_is(second, "i");
    return (first.length == 1 && second.length == 1 && !user_and_item) ||
           (span_is(first, "id") && !names(THING, second)) ||
           (span_is(second, "id") && !names(THING, first)) || span_among(first, relations) ||
           span_among(second, relations) || is_qualified(first, second) ||
           is_qualified(second, first);
}

bool names(enum topic topic, struct span text)
{
    char letters[LONGEST_NAME];
    struct span name = plain(text, letters);
    return span_among(topic == THING || topic == NODE ? without_id(name) : name, TOPICS[topic]) ||
           (topic == INDEX && !text.length) || (topic == ID && span_ends(name, "id")) ||
           (topic == LABEL && span_ends(name, "name")) ||
           (topic == QUANTITY && (span_ends(name, "weight") || span_ends(name, "score")));
}
