/* One thread plans the next events while another checks and applies the last ones, in order. */
#include "model/growth.h"

#include "base/memory.h"
#include "base/message.h"
#include "model/attachment.h"

#include <inttypes.h>

enum { WINDOW = 512, AHEAD = 32 };

struct model {
    struct planner *planner;
    struct plan *plan, *next_plan;
    size_t applied; /* of the plan */
    struct moment moment;
    struct random draws;
    struct attachment graph;
    uint64_t owed; /* homophily edges that found no room yet */
};

/* A homophily edge of a window. The plan may lack its ends, and the second may be drawn again. */
struct pending {
    struct edge *edge;
    struct moment at;
    uint64_t second; /* its place, while that end is NO_NODE */
};

static inline bool complete(const struct model *model, const struct pending *pending)
{
    struct edge *edge = pending->edge;
    if (UNLIKELY(edge->u == NO_NODE))
        edge->u =
            end_at(&model->graph.ends, draw_first(&model->graph.ends, model->draws, pending->at));
    if (edge->v == NO_NODE)
        edge->v = end_at(&model->graph.ends, pending->second);
    return edge->u != NO_NODE && edge->v != NO_NODE;
}

/*
 * A pair that is joined now will be joined when its turn comes, so its second end can be redrawn
 * already, in rounds whose cache misses overlap.
 */
ALWAYS_INLINE void look_ahead(const struct model *model, struct pending *window, size_t count)
{
    struct pending *open[WINDOW];
    for (size_t i = 0; i < count; i++)
        open[i] = &window[i];
    for (unsigned tries = 1; count && tries < SECOND_DRAWS; tries++) {
        size_t known = 0;
        for (size_t i = 0; i < count; i++)
            if (complete(model, open[known] = open[i]))
                pair_set_prefetch(&model->graph.pairs, *open[known++]->edge);
        count = 0;
        for (size_t i = 0; i < known; i++)
            if (!is_free(&model->graph, *open[i]->edge) &&
                !is_hub(&model->graph, open[i]->edge->u)) {
                struct pending *doomed = open[count++] = open[i];
                doomed->edge->v = NO_NODE;
                doomed->second = draw_second(&model->graph.ends, model->draws, doomed->at, tries);
                prefetch(&model->graph.ends.nodes[doomed->second]);
            }
    }
}

/* Returns how many of the events happened. */
WIDE_VECTORS static size_t apply_window(struct model *model, size_t size, struct edge *out)
{
    struct edge *events = model->plan->events + model->applied;
    const bool *is_homophily = model->plan->is_homophily + model->applied;
    struct pending window[WINDOW], *pending = window;
    struct moment at = model->moment;
    for (size_t i = 0; i < size; i++) {
        *pending = (struct pending){&events[i], at};
        if (UNLIKELY(events[i].v == NO_NODE))
            pending->second = draw_second(&model->graph.ends, model->draws, at, 0);
        pending += is_homophily[i];
        at.homophily += is_homophily[i];
        at.arrivals += !is_homophily[i] && is_edge(events[i]);
    }
    model->moment = at;
    model->applied += size;
    look_ahead(model, window, (size_t)(pending - window));
    size_t count = 0, last = (size_t)(model->plan->events + model->plan->count - 1 - events);
    pending = window;
    for (size_t i = 0; i < size; i++) {
        struct edge coming = events[MIN(i + AHEAD, size - 1)];
        prefetch(&model->graph.degrees[MIN(coming.u, model->graph.nodes)]);
        prefetch(&model->graph.degrees[MIN(coming.v, model->graph.nodes)]);
        struct edge later = events[MIN(i + WINDOW, last)];
        if (MAX(later.u, later.v) != NO_NODE)
            pair_set_prefetch(&model->graph.pairs, later);
        if (is_homophily[i]) {
            complete(model, pending++);
            bool added = !model->owed && add_homophily(&model->graph, &events[i]);
            model->owed += !added;
            out[count] = events[i];
            count += added;
        } else {
            add_arrival(&model->graph, out[count++] = events[i]);
        }
    }
    return count;
}

/* While edges are owed the planned places are wrong, so both ends are drawn afresh. */
static bool pay_owed(struct model *model, struct edge *edge)
{
    *edge = redraw_both(&model->graph);
    bool paid = add_homophily(&model->graph, edge);
    model->owed -= paid;
    return paid;
}

/* A graph can be full for a while, mostly when it is tiny. Its debts are paid as room appears. */
static size_t apply_plan(struct model *model, struct edge *events, size_t room)
{
    for (size_t count = 0;;) {
        while (count < room && model->owed && pay_owed(model, &events[count]))
            count++;
        bool crowded = model->owed || model->moment.homophily + model->moment.arrivals + WINDOW >
                                          (uint64_t)model->graph.nodes * model->graph.nodes / 8;
        size_t size =
            MIN(MIN(crowded ? 1 : WINDOW, room - count), model->plan->count - model->applied);
        if (!size)
            return count;
        count += apply_window(model, size, events + count);
    }
}

struct turn {
    struct model *model;
    struct ends written;
    struct edge *events;
    size_t room, count;
};

static void apply_or_plan(void *context, struct task task)
{
    struct turn *turn = context;
    if (task.index == 0)
        turn->count = apply_plan(turn->model, turn->events, turn->room);
    else
        plan_events(turn->model->planner, turn->written, turn->model->next_plan);
}

static size_t next_events(void *state, struct edge *events, size_t room)
{
    struct model *model = state;
    struct turn turn = {model, .events = events, .room = room};
    do {
        bool fresh = model->applied == model->plan->count;
        if (fresh) {
            struct plan *spent = model->plan;
            model->plan = model->next_plan;
            model->next_plan = spent;
            model->applied = spent->count = 0;
        }
        turn.written = model->graph.ends;
        parallel_for(fresh && model->plan->count == PLAN_EVENTS ? 2 : 1, 1, apply_or_plan, &turn);
    } while (!turn.count && model->plan->count);
    if (!turn.count && model->owed)
        fail("the graph is full, with %" PRIu64
             " homophily edges still to place; ask for a sparser one",
             model->owed);
    return turn.count;
}

static void dispose(void *state)
{
    struct model *model = state;
    attachment_free(&model->graph);
    release(model->planner->schedule.marks);
    release(model->planner);
    release(model->plan);
    release(model->next_plan);
    release(model);
}

struct generator growth_generator(struct schedule schedule, struct random random)
{
    uint64_t nodes = schedule.nodes + 1,
             edges = schedule.most_arrival_edges + schedule.most_homophily_edges;
    require_memory_for((double)edges, attachment_bytes((double)nodes, (double)edges));
    struct model *model = allocate(1, sizeof *model);
    model->draws = random_part(random, 0);
    model->graph = attachment_for(nodes, schedule.most_arrival_edges, schedule.most_homophily_edges,
                                  random_part(random, 1));
    model->graph.uniform_edges = schedule.uniform_edges;
    NEW(model->plan, 1);
    NEW(model->next_plan, 1);
    *NEW(model->planner, 1) =
        (struct planner){schedule, .draws = model->draws, .hosts = random_part(random, 2)};
    plan_events(model->planner, model->graph.ends, model->next_plan);
    return (struct generator){next_events, dispose, model, edges};
}
