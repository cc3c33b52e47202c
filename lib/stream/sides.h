/* Keeps the two kinds of node in a bipartite file apart, though their ids may be the same. */
#pragma once

#include "stream/ids.h"

/*
 * While a file is read, an integer is twice its id plus its side, and a name of the second side
 * ends in a NUL, which no other name has. That NUL overwrites the byte after the name's text.
 */
static inline uint64_t put_on_side(uint64_t key, struct span text, unsigned side,
                                   struct id_batch *batch)
{
    if (key < INTEGER_LIMIT / 2)
        return 2 * key + side;
    if (is_name_key(key))
        text = batch->names[key - INTEGER_LIMIT].text;
    if (side)
        ((char *)text.start)[text.length++] = '\0';
    if (!is_name_key(key))
        return id_batch_name(batch, text);
    batch->names[key - INTEGER_LIMIT] = (struct batch_name){text, hash_name(text)};
    return key;
}

/* Gives every node its own id back. False if two nodes then have the same. */
bool sides_restore(struct labels *labels, uint32_t nodes);

/*
 * Moves the integers of the second side up to follow those of the first, and puts a prime after
 * its names that the first side has too. False if such a name is taken as well.
 */
bool sides_separate(struct labels *labels, uint32_t nodes);
