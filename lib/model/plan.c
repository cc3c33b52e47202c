#include "model/plan.h"

enum { WINDOW = 256 };

static struct edge arrival(struct planner *planner, enum event_type type)
{
    uint32_t nodes = (uint32_t)counted_nodes(planner->planned);
    return (struct edge){nodes, type == EVENT_I ? (uint32_t)random_below(&planner->hosts, nodes)
                                                : nodes + (type == EVENT_R)};
}

/* The ends are fetched once all are drawn. False at the end. */
static bool plan_window(struct planner *planner, const struct ends *ends, struct plan *plan)
{
    struct step *step = &planner->step;
    uint64_t places[WINDOW][2];
    size_t first = plan->count, count = 0;
    while (count < WINDOW && (step->homophily_edges || step->arrival != EVENT_H ||
                              schedule_next(&planner->schedule, step))) {
        if (step->homophily_edges) {
            struct edges_before at = {planner->planned.of[EVENT_H]++,
                                      planner->planned.of[EVENT_I] + planner->planned.of[EVENT_R]};
            prefetch(&ends->nodes[places[count][0] = draw_first(ends, planner->draws, at)]);
            prefetch(&ends->nodes[places[count][1] = draw_second(ends, planner->draws, at, 0)]);
            plan->is_homophily[first + count++] = true;
            step->homophily_edges--;
        } else if (step->arrival != EVENT_H) {
            plan->events[first + count] = arrival(planner, step->arrival);
            plan->is_homophily[first + count++] = false;
            planner->planned.of[step->arrival]++;
            step->arrival = EVENT_H;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (plan->is_homophily[first + i])
            plan->events[first + i] =
                (struct edge){end_at(ends, places[i][0]), end_at(ends, places[i][1])};
    plan->count += count;
    return count == WINDOW;
}

void plan_events(struct planner *planner, struct ends ends, struct plan *plan)
{
    for (plan->count = 0; plan->count < PLAN_EVENTS && plan_window(planner, &ends, plan);)
        continue;
}
