#include "layout/vocabulary.h"

#include "text/take.h"

#include <ctype.h>

enum { LONGEST_NAME = 40 };

/* clang-format off */
static const char *const DIRECTION_PAIRS[][2] = {
    {"source", "target"}, {"source", "destination"}, {"source", "dest"}, {"source", "sink"},
    {"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"}, {"src", "target"},
    {"from", "to"}, {"sender", "receiver"}, {"sender", "recipient"}, {"caller", "callee"},
    {"follower", "followee"}, {"follower", "followed"}, {"citing", "cited"}, {"ego", "alter"},
    {"origin", "destination"}, {"origin", "dest"}, {"start", "end"}};
/* clang-format on */

/* Words for a node by what it is, and by how it stands to another. */
#define THINGS                                                                                     \
    "user person author paper actor movie item product member group gene protein character word "  \
    "page"
#define RELATIONS                                                                                  \
    "node vertex friend coauthor parent child head tail start end first second left right "        \
    "neighbor neighbour contact employee manager link subject object"

static const char TWIN_STEMS[] =
    THINGS " " RELATIONS " id name v x col column var field family city station airport country "
           "entity";

static const char *const TOPICS[] = {
    [TIME] = "t ts time timestamp timestep date datetime epoch unixtime unixts unixtimestamp year "
             "day when created createdat createdutc creationdate sentat eventtime eventdate "
             "starttime startdate startedat timeset onset",
    [INDEX] = "unnamed0 index idx row rowid edge edgeid eid",
    [ID] = "id no x",
    [LABEL] = "label name title",
    [THING] = THINGS " film book song artist tag hashtag drug disease compound customer",
    [QUANTITY] = "weight w value amount size bytes capacity cost distance length score rating sign "
                 "strength duration degree nodes edges count counts frequency freq occurrences",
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

static enum subject subject_of(struct span name, size_t mark_length)
{
    return name.length == mark_length                             ? OF_NODES
           : span_ends(name, "id") || span_contains(name, "node") ? OF_IDS
           : span_ends(name, "name")                              ? OF_NAMES
                                                                  : OF_ANYTHING;
}

/* Whether the names are the same, but that one has the first word where the other has the second.
 */
static bool differ_by(struct span one, struct span other, const char *const words[2])
{
    size_t here = strlen(words[0]), there = strlen(words[1]);
    for (size_t at = 0; one.length + there == other.length + here && at + here <= one.length;
         at++) {
        if (span_starts(span_from(one, at), words[0]) &&
            span_starts(span_from(other, at), words[1]) &&
            span_equal(span_from(one, at + here), span_from(other, at + there)))
            return true;
        if (one.start[at] != other.start[at])
            break;
    }
    return false;
}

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
    static const char roles[] = THINGS " " RELATIONS " id name label";
    char letters[2][LONGEST_NAME];
    if (!may_name_end(first) || !may_name_end(second) ||
        !(first = plain(first, letters[0])).length || !(second = plain(second, letters[1])).length)
        return (struct pair_names){0};
    if (!span_equal(first, second) && span_among(without_id(first), roles) &&
        span_among(without_id(second), roles))
        return (struct pair_names){ROLE_WORDS};
    for (size_t i = 0; i < LENGTH(DIRECTION_PAIRS); i++) {
        bool reversed = differ_by(second, first, DIRECTION_PAIRS[i]);
        if (reversed || differ_by(first, second, DIRECTION_PAIRS[i]))
            return (struct pair_names){
                DIRECTIONS, subject_of(first, strlen(DIRECTION_PAIRS[i][reversed])), reversed};
    }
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

bool names_one_kind(struct span first, struct span second)
{
    static const char relations[] =
        RELATIONS " id follower followee following follows reference citation cites reply mention "
                  "retweet partner peer boss winner loser home away predator prey rater ratee";
    char letters[2][LONGEST_NAME];
    enum naming naming = pair_names_of(first, second).naming;
    first = without_id(plain(first, letters[0]));
    second = without_id(plain(second, letters[1]));
    return (naming && naming != ROLE_WORDS) || (first.length == 1 && second.length == 1) ||
           span_among(first, relations) || span_among(second, relations) ||
           (first.length > 1 && memmem(second.start, second.length, first.start, first.length)) ||
           (second.length > 1 && memmem(first.start, first.length, second.start, second.length));
}

bool names(enum topic topic, struct span text)
{
    char letters[LONGEST_NAME];
    struct span name = plain(text, letters);
    return span_among(topic == THING ? without_id(name) : name, TOPICS[topic]) ||
           (topic == INDEX && !text.length) || (topic == ID && span_ends(name, "id"));
}
