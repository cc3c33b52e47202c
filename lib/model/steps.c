#include "model/steps.h"

#include "base/message.h"

#include <math.h>
#include <string.h>

enum { FEWEST_EDGES_TO_PROJECT = 1 << 19, PILOT_EDGES = 1 << 21 };

struct size {
    double nodes, edges;
};

struct stepper {
    struct steps steps;
    struct batch batch;
    size_t handed; /* of the batch */
    uint32_t grown;
    uint64_t edges_before; /* this batch */
    struct size marks[2];  /* the last two, a doubling of the nodes apart */
};

/* Edges are taken to go on growing as the power of the nodes that the last two doublings show. */
static void require_memory_ahead(struct stepper *stepper)
{
    struct size now = {stepper->grown, (double)(stepper->edges_before + stepper->batch.count)};
    struct size then = stepper->marks[0];
    stepper->marks[0] = stepper->marks[1];
    stepper->marks[1] = now;
    if (now.edges < FEWEST_EDGES_TO_PROJECT || then.edges == 0)
        return;
    double nodes = stepper->steps.nodes;
    double power = MIN(log(now.edges / then.edges) / log(now.nodes / then.nodes), 2);
    double edges = now.edges * pow(nodes / now.nodes, power);
    double bytes = stepper->steps.bytes(nodes, edges);
    if (bytes > memory_limit())
        fail_usage("these parameters give %.0f edges at %.0f nodes and head for %.2g, which need "
                   "%.3g GB of memory where this machine has %.3g; ask for fewer",
                   now.edges, now.nodes, edges, bytes / 1e9, memory_limit() / 1e9);
}

static void refill(struct stepper *stepper, size_t wanted)
{
    stepper->edges_before += stepper->batch.count;
    stepper->batch.count = stepper->handed = 0;
    while (stepper->batch.count < wanted && stepper->grown < stepper->steps.nodes) {
        stepper->grown = stepper->steps.grow(stepper->steps.model, &stepper->batch);
        if (!stepper->steps.edges && UNLIKELY(stepper->grown >= 2 * stepper->marks[1].nodes))
            require_memory_ahead(stepper);
    }
}

static size_t next_events(void *state, struct edge *events, size_t room)
{
    struct stepper *stepper = state;
    size_t count = 0;
    for (size_t taken; count < room; count += taken, stepper->handed += taken) {
        if (stepper->handed == stepper->batch.count)
            refill(stepper, room - count);
        if (!(taken = MIN(room - count, stepper->batch.count - stepper->handed)))
            break;
        memcpy(events + count, stepper->batch.events + stepper->handed, taken * sizeof *events);
    }
    return count;
}

static void dispose(void *state)
{
    struct stepper *stepper = state;
    stepper->steps.dispose(stepper->steps.model);
    release(stepper->batch.events);
    release(stepper);
}

struct generator steps_generator(struct steps steps)
{
    struct stepper *stepper = allocate(1, sizeof *stepper);
    stepper->steps = steps;
    if (!steps.edges)
        refill(stepper, PILOT_EDGES);
    return (struct generator){next_events, dispose, stepper, steps.edges};
}
