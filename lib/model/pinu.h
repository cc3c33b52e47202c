/* Varga's π-ν model. */
#pragma once

#include "base/random.h"
#include "model/generator.h"

struct pinu {
    uint64_t nodes;
    uint64_t pi; /* nodes that a newcomer picks in proportion to degree */
    uint64_t nu; /* neighbours of each that it also joins; 0 gives Barabási-Albert */
};

static inline uint64_t pinu_links(struct pinu pinu)
{
    return pinu.pi * (1 + pinu.nu);
}

/* Needs more nodes than pinu_links(), and refuses fewer as bad usage. O(edges) time. */
struct generator pinu_generator(struct pinu pinu, struct random random);
