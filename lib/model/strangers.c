#include "model/strangers.h"

#include "base/memory.h"

void strangers_promote(struct strangers *strangers, uint32_t node, uint32_t degree)
{
    unsigned tier = bit_width(degree) - 1;
    APPEND(strangers->members[tier], strangers->member_count[tier], node);
}

static inline bool is_stranger(const struct pair_set *pairs, uint32_t hub, uint32_t node)
{
    return node != hub && !pair_set_has(pairs, (struct edge){hub, node});
}

static uint32_t *joined_by(struct strangers *strangers, uint32_t hub)
{
    RESERVE(strangers->hub_number, (size_t)hub + 1);
    if (!strangers->hub_number[hub]) {
        strangers->hub_number[hub] = ++strangers->hubs;
        RESERVE(strangers->joined, strangers->hubs);
    }
    return strangers->joined[strangers->hub_number[hub] - 1];
}

uint32_t strangers_pick(struct strangers *strangers, uint32_t hub, const uint32_t *degrees,
                        const struct pair_set *pairs, struct random *random)
{
    uint32_t *joined = joined_by(strangers, hub);
    uint64_t tickets_before[TIERS + 1] = {0};
    unsigned tiers = 0;
    for (; tiers < TIERS && strangers->member_count[tiers]; tiers++) {
        uint32_t count = strangers->member_count[tiers];
        while (joined[tiers] < count &&
               !is_stranger(pairs, hub, strangers->members[tiers][joined[tiers]]))
            joined[tiers]++;
        tickets_before[tiers + 1] =
            tickets_before[tiers] + ((uint64_t)(count - joined[tiers]) << tiers);
    }
    for (;;) {
        uint64_t ticket = random_below(random, tickets_before[tiers]);
        unsigned tier = 0;
        for (unsigned t = 1; t < tiers; t++)
            tier += ticket >= tickets_before[t];
        ticket -= tickets_before[tier];
        uint32_t node = strangers->members[tier][joined[tier] + (ticket >> tier)];
        uint64_t first = (uint64_t)1 << tier;
        if (is_stranger(pairs, hub, node) && first + ticket % first <= degrees[node])
            return node;
    }
}

void strangers_free(struct strangers *strangers)
{
    for (unsigned tier = 0; tier < TIERS; tier++)
        release(strangers->members[tier]);
    release(strangers->hub_number);
    release(strangers->joined);
}
