/* One pass over a range under weights degree^alpha times a fitness, and what it learns of each
 * node. */
#pragma once

#include "attach/replay.h"

/* A node that the range touches, or all others of one degree, which have the same fitness. */
struct member {
    double fitness;
    double aim;      /* the fitness that the last step led to, before momentum */
    double exposure; /* the choices of it that a fitness of 1 would lead one to expect */
    double slope;    /* the derivative of that by alpha */
    uint32_t chosen, count;
    uint32_t first_degree, last_degree;
};

/* Starts zeroed, and serves one range after another. */
struct members {
    struct member *of; /* each node, and after the last each degree; count 0 if not in use */
    size_t *listed;    /* those in use */
    size_t listed_count;
};

/* Lists those of the replay's range, each with fitness 1. */
void members_list(struct members *members, struct replay *replay);
void members_free(struct members *members);

/* The node's own, or that of its degree. NULL if it has had no edge. */
const struct member *member_for(const struct members *members, const struct replay *replay,
                                uint32_t node);

/* The log likelihood's derivatives by alpha, with the fitnesses held still. */
struct members_pass {
    double score, information;
};

struct members_pass members_pass(struct members *members, struct replay *replay, double alpha);
