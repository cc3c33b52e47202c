/*
 * Picks, in proportion to degree, a stranger to a hub: a node that it has not joined yet. That is
 * quick however few are left.
 *
 * A node enters tier t when its degree reaches 2^t, and holds tickets 2^t to 2^(t+1) - 1 there; a
 * ticket counts once the degree has reached it. Tiers only grow, and a hub has joined their early
 * members for good, so it draws among the tickets after those.
 */
#pragma once

#include "base/random.h"
#include "graph/pair_set.h"

enum { TIERS = 32 };

/* Starts zeroed. */
struct strangers {
    uint32_t *members[TIERS];
    uint32_t member_count[TIERS];
    uint32_t *hub_number;      /* of each node, from 1; 0 for one that has never asked */
    uint32_t (*joined)[TIERS]; /* for each hub: it has joined this many first members */
    uint32_t hubs;
};

void strangers_promote(struct strangers *strangers, uint32_t node, uint32_t degree);

/* To be called whenever a degree rises. */
static inline void strangers_note_degree(struct strangers *strangers, uint32_t node,
                                         uint32_t degree)
{
    if (UNLIKELY(!(degree & (degree - 1))))
        strangers_promote(strangers, node, degree);
}

/* The nodes that have an edge. */
static inline uint32_t strangers_joinable(const struct strangers *strangers)
{
    return strangers->member_count[0];
}

/* Some node with an edge must still be a stranger to `hub`. */
uint32_t strangers_pick(struct strangers *strangers, uint32_t hub, const uint32_t *degrees,
                        const struct pair_set *pairs, struct random *random);

void strangers_free(struct strangers *strangers);
