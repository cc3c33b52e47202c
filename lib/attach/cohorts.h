/*
 * A pass over a range of events with the weights degree^alpha times a fitness. It finds how often
 * each node was chosen, and how often it should have been.
 */
#pragma once

#include "attach/replay.h"

/*
 * Nodes that must have the same fitness: one that the range touches, or all the untouched nodes of
 * one degree. So a short range of a large graph has few cohorts.
 */
struct cohort {
    double fitness;
    double target;   /* the fitness that the last step led to, before momentum */
    double exposure; /* the choices of it that a fitness of 1 would lead one to expect */
    double slope;    /* the derivative of that by alpha */
    uint32_t chosen, count;
    uint32_t first_degree, last_degree;
};

/* Starts zeroed, and serves one range after another. */
struct cohorts {
    struct cohort *of; /* by node, and after the nodes by degree; count 0 if not in use */
    size_t *listed;    /* those in use */
    size_t listed_count;
};

/* Lists the cohorts of the replay's range, each with fitness 1. */
void cohorts_list(struct cohorts *cohorts, struct replay *replay);
void cohorts_free(struct cohorts *cohorts);

/* The node's own, or that of its degree. NULL if it has had no edge. */
const struct cohort *cohort_of(const struct cohorts *cohorts, const struct replay *replay,
                               uint32_t node);

/* The log likelihood's derivatives by alpha, with the fitnesses held still. */
struct alpha_derivatives {
    double score, information;
};

struct alpha_derivatives cohorts_pass(struct cohorts *cohorts, struct replay *replay, double alpha);
