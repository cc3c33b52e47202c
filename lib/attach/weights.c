/*
 * Nodes stand in tiers by the power of two that their weight rounds up to, its ceiling. A tier
 * has a slot as wide as its ceiling for each member, and the slots of all tiers lie end to end.
 * A dart thrown at them hits a member if it falls within the member's weight, as about two in three
 * do. Tiers have a few spare slots, so the board seldom changes, and darts can be thrown well
 * before their turn while the memory that they will need is fetched.
 */
#include "attach/weights.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { TIERS = 2048, MANTISSA_BITS = 52, DARTS = 32 };

static const uint32_t UNPLACED = 0;

struct weighted_node {
    uint32_t degree;
    uint32_t place; /* in its tier, from 1 */
    float fitness;  /* 0 stands for 1, so that nodes start zeroed */
};

struct tier {
    uint32_t *members;
    uint32_t count;
    uint64_t slots; /* 0 unless it is on the board */
    double ceiling, per_ceiling, weight;
};

struct dart {
    const struct tier *tier;
    uint64_t slot;
    double depth; /* into the slot */
};

struct weights {
    double power, offset;
    double *kernel; /* by degree, as far as was needed */
    size_t kernel_size;
    struct weighted_node *nodes;
    struct random random;
    struct dart darts[DARTS]; /* a ring */
    uint64_t thrown, scored;
    bool outdated; /* the board no longer fits the tiers */
    size_t board_size;
    struct tier *board[TIERS];
    double starts[TIERS + 1]; /* of each tier on the board, and the end of the last */
    struct tier tiers[TIERS];
};

struct weights *weights_new(double power, double offset, uint32_t nodes, struct random random)
{
    struct weights *weights = allocate(1, sizeof *weights);
    weights->power = power;
    weights->offset = offset;
    weights->random = random;
    NEW(weights->nodes, nodes);
    return weights;
}

void weights_free(struct weights *weights)
{
    if (!weights)
        return;
    for (size_t i = 0; i < TIERS; i++)
        release(weights->tiers[i].members);
    release(weights->kernel);
    release(weights->nodes);
    release(weights);
}

void weights_set_fitness(struct weights *weights, uint32_t node, double fitness)
{
    weights->nodes[node].fitness = (float)fitness;
}

static inline double weight_of(const struct weights *weights, const struct weighted_node *node)
{
    return weights->kernel[node->degree] * (node->fitness > 0 ? node->fitness : 1);
}

/* The exponent of the double just below the weight, so that a power of two is its own ceiling. */
static inline struct tier *tier_of(struct weights *weights, double weight)
{
    uint64_t bits;
    memcpy(&bits, &weight, sizeof bits);
    return &weights->tiers[(bits - 1) >> MANTISSA_BITS];
}

static void add_slots(struct weights *weights, struct tier *tier)
{
    if (!tier->slots) {
        uint64_t bits = (uint64_t)(tier - weights->tiers + 1) << MANTISSA_BITS;
        memcpy(&tier->ceiling, &bits, sizeof bits);
        tier->per_ceiling = 1 / tier->ceiling;
        weights->board[weights->board_size++] = tier;
    }
    tier->slots = (uint64_t)tier->count + 1 + tier->count / 16;
    RESERVE(tier->members, tier->slots);
    weights->outdated = true;
}

static inline void enter_tier(struct weights *weights, uint32_t node, double weight)
{
    struct tier *tier = tier_of(weights, weight);
    if (UNLIKELY(tier->count == tier->slots))
        add_slots(weights, tier);
    tier->members[tier->count++] = node;
    tier->weight += weight;
    weights->nodes[node].place = tier->count;
}

static inline void leave_tier(struct weights *weights, uint32_t node, double weight)
{
    struct tier *tier = tier_of(weights, weight);
    uint32_t place = weights->nodes[node].place, last = tier->members[--tier->count];
    tier->members[place - 1] = last;
    tier->weight -= weight;
    weights->nodes[last].place = place;
    weights->nodes[node].place = UNPLACED;
    weights->outdated |= tier->count < tier->slots - tier->slots / 8;
}

void weights_withhold(struct weights *weights, uint32_t node)
{
    if (weights->nodes[node].place != UNPLACED)
        leave_tier(weights, node, weight_of(weights, &weights->nodes[node]));
}

static void extend_kernel(struct weights *weights, uint32_t degree)
{
    RESERVE(weights->kernel, (size_t)degree + 1);
    for (; weights->kernel_size <= degree; weights->kernel_size++)
        weights->kernel[weights->kernel_size] =
            pow((double)weights->kernel_size + weights->offset, weights->power);
}

void weights_raise(struct weights *weights, uint32_t node, uint32_t edges)
{
    struct weighted_node *raised = &weights->nodes[node];
    if (UNLIKELY(raised->degree + edges >= weights->kernel_size))
        extend_kernel(weights, raised->degree + edges);
    double before = weight_of(weights, raised);
    raised->degree += edges;
    double after = weight_of(weights, raised);
    if (raised->place != UNPLACED) {
        if (tier_of(weights, before) == tier_of(weights, after)) {
            tier_of(weights, after)->weight += after - before;
            return;
        }
        leave_tier(weights, node, before);
    }
    enter_tier(weights, node, after);
}

/* The darts in flight have decided nothing yet, so they can be dropped without bias. */
static void lay_out_board(struct weights *weights)
{
    size_t kept = 0;
    for (size_t i = 0; i < weights->board_size; i++) {
        struct tier *tier = weights->board[kept] = weights->board[i];
        tier->slots = MIN(tier->slots, (uint64_t)tier->count + tier->count / 16);
        weights->starts[kept + 1] = weights->starts[kept] + (double)tier->slots * tier->ceiling;
        if (tier->count)
            kept++;
        else
            tier->weight = 0; /* but for rounding, which would dwarf the lighter tiers */
    }
    weights->board_size = kept;
    weights->scored = weights->thrown;
    weights->outdated = false;
}

ALWAYS_INLINE void throw_dart(struct weights *weights)
{
    double point = random_unit(&weights->random) * weights->starts[weights->board_size];
    size_t found = 0; /* by a binary search without branches */
    for (size_t left = weights->board_size; left > 1; left -= left / 2)
        found += left / 2 * (weights->starts[found + left / 2] <= point);
    const struct tier *tier = weights->board[found];
    point -= weights->starts[found];
    int64_t slot = (int64_t)(point * tier->per_ceiling);
    weights->darts[weights->thrown++ % DARTS] =
        (struct dart){tier, (uint64_t)slot, point - (double)slot * tier->ceiling};
    prefetch(&tier->members[slot]);
}

uint32_t weights_draw(struct weights *weights)
{
    if (UNLIKELY(weights->outdated))
        lay_out_board(weights);
    for (;;) {
        throw_dart(weights);
        /* The ring fills by degrees, since a board that has just changed may soon change again. */
        if (UNLIKELY(weights->thrown - weights->scored < DARTS)) {
            throw_dart(weights);
        } else {
            const struct dart *coming = &weights->darts[(weights->scored + DARTS / 2) % DARTS];
            if (coming->slot < coming->tier->count)
                prefetch(&weights->nodes[coming->tier->members[coming->slot]]);
        }
        const struct dart *dart = &weights->darts[weights->scored++ % DARTS];
        if (dart->slot >= dart->tier->count)
            continue;
        uint32_t node = dart->tier->members[dart->slot];
        if (dart->depth < weight_of(weights, &weights->nodes[node]))
            return node;
    }
}

double weights_probability(const struct weights *weights, uint32_t node)
{
    if (weights->nodes[node].place == UNPLACED)
        return 0;
    double total = 0;
    for (size_t i = 0; i < weights->board_size; i++)
        total += weights->board[i]->count ? weights->board[i]->weight : 0;
    return weight_of(weights, &weights->nodes[node]) / total;
}
