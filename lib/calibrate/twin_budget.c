#include "calibrate/twin_budget.h"

enum { FEWEST_PILOTS = 32, MOST_PILOTS = 2000, FEWEST_FULL_SIZE = 3 };

/* Of all pilots together. The twins of the full size may have half as many again. */
static const double ALL_EVENTS = 1.4e7;

static const double PILOT_EVENTS = 4e4, LEAST_PILOT_SHARE = 0.005;

/* Or a pilot of a dense network would be nearly complete. */
static const double NODES_PER_MEAN_DEGREE = 8;

struct twin_budget twin_budget_for(const struct twin *twin, double effort)
{
    double nodes = (double)twin_nodes(twin), events = (double)twin_event_count(twin);
    double share = fmax(fmax(PILOT_EVENTS / events, LEAST_PILOT_SHARE),
                        NODES_PER_MEAN_DEGREE * 2 * events / nodes / nodes);
    share = share < 0.5 ? share : 1;
    double pilots = effort * fmin(fmax(ALL_EVENTS / events / share, FEWEST_PILOTS), MOST_PILOTS);
    double full_size = effort * fmax(ALL_EVENTS / 2 / events, FEWEST_FULL_SIZE);
    struct twin_budget budget = {.pilot_nodes = (uint64_t)(share * nodes),
                                 .pilots = 2 * (size_t)fmax(0.4 * sqrt(pilots), 4)};
    budget.rounds = (size_t)fmax(pilots / (double)budget.pilots, 2);
    budget.full_size_rounds = share < 1 ? MIN(budget.rounds, (size_t)fmax(full_size, 2)) : 0;
    return budget;
}

bool is_full_size_round(const struct twin_budget *budget, size_t round)
{
    return round * budget->full_size_rounds % budget->rounds < budget->full_size_rounds;
}
