/*
 * Attachment in proportion to degree^alpha times a fitness of each node's own, as in PAFit (Pham,
 * Sheridan and Shimodaira). The fitnesses follow a gamma law with mean 1, whose variance is fitted.
 */
#pragma once

#include "attach/exponent.h"
#include "attach/members.h"

/* All NAN but the choices if these do not settle it. */
struct fitness {
    struct exponent exponent;
    double spread, spread_error; /* the standard deviation of the fitnesses */
};

/* Fits the replay's range in about a hundred passes, and leaves each fitness in `members`. */
struct fitness fitness_of(struct replay *replay, struct members *members);

struct node_fitness {
    uint32_t chosen;
    double fitness, error; /* the mean and standard deviation of what it could be */
};

/* `member` is NULL for a node that was never a rival, of which only the law is known. */
struct node_fitness fitness_at(const struct member *member, double spread);
