/* One thread plans the next events while another checks and applies the last ones, in order. */
#include "model/growth.h"

#include "base/memory.h"
#include "base/message.h"
#include "model/plan.h"
#include "model/strangers.h"

#include <inttypes.h>

enum { WINDOW = 512, AHEAD = 32, LATE_REDRAWS = 2 };

struct model {
    struct planner *planner;
    struct plan *plan, *next_plan;
    size_t applied; /* of the plan */
    struct moment moment;
    struct random draws, redraws;
    struct ends ends;
    uint64_t uniform_edges;
    uint32_t nodes, *degrees;
    uint64_t owed; /* homophily edges that found no room yet */
    struct pair_set pairs;
    struct strangers strangers;
};

static inline void join(struct model *model, struct edge edge, uint32_t *ends)
{
    ends[0] = edge.u;
    ends[1] = edge.v;
    pair_set_add(&model->pairs, edge);
    strangers_note_degree(&model->strangers, edge.u, ++model->degrees[edge.u]);
    strangers_note_degree(&model->strangers, edge.v, ++model->degrees[edge.v]);
}

static inline bool is_free(const struct model *model, struct edge pair)
{
    return is_edge(pair) && !pair_set_has(&model->pairs, pair);
}

static inline bool is_saturated(const struct model *model, uint32_t node)
{
    return model->degrees[node] + 1 == strangers_joinable(&model->strangers);
}

/* Nearly every plain draw would find one of its neighbours. */
static inline bool is_hub(const struct model *model, uint32_t node)
{
    return model->degrees[node] > model->nodes / 2;
}

static uint32_t redraw_end(struct model *model, uint64_t lowest)
{
    return model->ends.nodes[lowest + random_below(&model->redraws, model->ends.highest - lowest)];
}

static struct edge redraw_both(struct model *model)
{
    uint32_t first = redraw_end(model, model->ends.middle);
    return (struct edge){first, redraw_end(model, model->ends.lowest)};
}

static bool all_pairs_joined(const struct model *model, uint64_t nodes)
{
    return model->ends.highest - model->ends.lowest == nodes * (nodes - 1);
}

static bool all_homophily_saturated(const struct model *model)
{
    uint64_t end = model->ends.middle;
    while (end < model->ends.highest && is_saturated(model, model->ends.nodes[end]))
        end++;
    return end == model->ends.highest;
}

/* Redraws what it must of a homophily edge. False if no edge is possible now. */
static bool settle_homophily(struct model *model, struct edge *edge)
{
    if (UNLIKELY(model->ends.highest - model->ends.middle < 2 * model->uniform_edges)) {
        if (all_pairs_joined(model, model->nodes))
            return false;
        do {
            edge->u = (uint32_t)random_below(&model->redraws, model->nodes);
            edge->v = (uint32_t)random_below(&model->redraws, model->nodes);
        } while (!is_free(model, *edge));
        return true;
    }
    for (uint64_t tries = 0; UNLIKELY(is_saturated(model, edge->u)); tries++) {
        if (all_pairs_joined(model, strangers_joinable(&model->strangers)) ||
            (tries == model->ends.highest - model->ends.middle && all_homophily_saturated(model)))
            return false;
        *edge = redraw_both(model);
    }
    for (unsigned tries = 0; !is_free(model, *edge); tries++) {
        if (tries == LATE_REDRAWS || is_hub(model, edge->u)) {
            edge->v = strangers_pick(&model->strangers, edge->u, model->degrees, &model->pairs,
                                     &model->redraws);
            break;
        }
        edge->v = redraw_end(model, model->ends.lowest);
    }
    return true;
}

static inline bool add_homophily(struct model *model, struct edge *edge)
{
    if (!settle_homophily(model, edge))
        return false;
    join(model, *edge, model->ends.nodes + model->ends.highest);
    model->ends.highest += 2;
    return true;
}

/* While edges are owed the planned places are wrong, so both ends are drawn afresh. */
static bool pay_owed(struct model *model, struct edge *edge)
{
    *edge = redraw_both(model);
    bool paid = add_homophily(model, edge);
    model->owed -= paid;
    return paid;
}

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
        edge->u = end_at(&model->ends, draw_first(&model->ends, model->draws, pending->at));
    if (edge->v == NO_NODE)
        edge->v = end_at(&model->ends, pending->second);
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
                pair_set_prefetch(&model->pairs, *open[known++]->edge);
        count = 0;
        for (size_t i = 0; i < known; i++) {
            struct edge edge = *open[i]->edge;
            open[count] = open[i];
            count += !is_free(model, edge);
        }
        known = count;
        count = 0;
        for (size_t i = 0; i < known; i++)
            if (!is_hub(model, open[i]->edge->u)) {
                struct pending *doomed = open[count++] = open[i];
                doomed->edge->v = NO_NODE;
                doomed->second = draw_second(&model->ends, model->draws, doomed->at, tries);
                prefetch(&model->ends.nodes[doomed->second]);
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
            pending->second = draw_second(&model->ends, model->draws, at, 0);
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
        prefetch(&model->degrees[MIN(coming.u, model->nodes)]);
        prefetch(&model->degrees[MIN(coming.v, model->nodes)]);
        struct edge later = events[MIN(i + WINDOW, last)];
        if (MAX(later.u, later.v) != NO_NODE)
            pair_set_prefetch(&model->pairs, later);
        if (is_homophily[i]) {
            complete(model, pending++);
            bool added = !model->owed && add_homophily(model, &events[i]);
            model->owed += !added;
            out[count] = events[i];
            count += added;
        } else {
            model->nodes = nodes_after(out[count++] = events[i], model->nodes);
            if (is_edge(events[i]))
                join(model, events[i], model->ends.nodes + (model->ends.lowest -= 2));
        }
    }
    return count;
}

/* A graph can be full for a while, mostly when it is tiny. Its debts are paid as room appears. */
static size_t apply_plan(struct model *model, struct edge *events, size_t room)
{
    for (size_t count = 0;;) {
        while (count < room && model->owed && pay_owed(model, &events[count]))
            count++;
        bool crowded = model->owed || model->moment.homophily + model->moment.arrivals + WINDOW >
                                          (uint64_t)model->nodes * model->nodes / 8;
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
        turn.written = model->ends;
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
    release(model->ends.nodes);
    release(model->degrees);
    pair_set_free(&model->pairs);
    strangers_free(&model->strangers);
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
    require_memory_for((double)edges, 8 * (double)edges + 16 * (double)nodes +
                                          pair_set_bytes((double)nodes, (double)edges));
    struct model *model = allocate(1, sizeof *model);
    uint64_t middle = 2 * schedule.most_arrival_edges;
    *model =
        (struct model){.draws = random_part(random, 0),
                       .redraws = random_part(random, 1),
                       .ends = {allocate(2 * edges + 1, sizeof(uint32_t)), middle, middle, middle},
                       .uniform_edges = schedule.uniform_edges,
                       .pairs = pair_set_for((uint32_t)nodes, edges)};
    NEW(model->degrees, nodes + 1);
    NEW(model->plan, 1);
    NEW(model->next_plan, 1);
    *NEW(model->planner, 1) =
        (struct planner){schedule, .draws = model->draws, .hosts = random_part(random, 2)};
    plan_events(model->planner, model->ends, model->next_plan);
    return (struct generator){next_events, dispose, model, edges};
}
