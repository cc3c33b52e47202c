/*
 * A preferential pick is a uniform draw from an array of edge ends. The schedule says how long the
 * arrays will be at each event, so a window of events is drawn first, and prefetched, then applied.
 */
#include "model/growth.h"

#include "base/memory.h"
#include "base/message.h"
#include "model/strangers.h"

#include <inttypes.h>

enum { WINDOW = 512, AHEAD = 32, EARLY_REDRAWS = 30, LATE_REDRAWS = 2 };

/* `first` and `second` are places in `ends` for a homophily edge, and nodes for an arrival. */
struct planned {
    enum event_type type;
    uint64_t first, second;
    uint64_t lowest, ends; /* the range of the second */
    struct random redraws;
};

struct model {
    struct schedule schedule;
    struct step step; /* what is left of it to plan */
    struct random draws, redraws;
    struct event_counts planned;
    /* Arrival edges grow down from `middle` and homophily edges up, so both draws are ranges. */
    uint32_t *ends;
    uint64_t middle, lowest, highest;
    uint32_t nodes, *degrees;
    uint64_t owed; /* homophily edges that found no room yet */
    struct pair_set pairs;
    struct strangers strangers;
};

ALWAYS_INLINE void draw_second(const struct model *model, struct planned *event)
{
    event->second = event->lowest + random_below(&event->redraws, event->ends);
    prefetch(&model->ends[event->second]);
}

static bool plan_event(struct model *model, struct planned *event)
{
    while (!model->step.homophily_edges && model->step.arrival == EVENT_H)
        if (!schedule_next(&model->schedule, &model->step))
            return false;
    uint64_t nodes = counted_nodes(model->planned), homophily = model->planned.of[EVENT_H];
    if (model->step.homophily_edges) {
        model->step.homophily_edges--;
        event->type = EVENT_H;
        event->first = model->middle + random_below(&model->draws, 2 * homophily);
        event->ends = 2 * counted_edges(model->planned);
        event->lowest = model->middle + 2 * homophily - event->ends;
        event->redraws.state = random_bits(&model->draws);
        draw_second(model, event);
        prefetch(&model->ends[event->first]);
    } else {
        event->type = model->step.arrival;
        model->step.arrival = EVENT_H;
        event->first = nodes;
        event->second = event->type == EVENT_I ? random_below(&model->draws, nodes)
                                               : nodes + (event->type == EVENT_R);
    }
    model->planned.of[event->type]++;
    return true;
}

static inline struct edge planned_edge(const struct model *model, const struct planned *event)
{
    return event->type == EVENT_H
               ? (struct edge){model->ends[event->first], model->ends[event->second]}
               : (struct edge){(uint32_t)event->first, (uint32_t)event->second};
}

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
    return model->ends[lowest + random_below(&model->redraws, model->highest - lowest)];
}

static struct edge redraw_both(struct model *model)
{
    uint32_t first = redraw_end(model, model->middle);
    return (struct edge){first, redraw_end(model, model->lowest)};
}

static bool all_pairs_joined(const struct model *model, uint64_t nodes)
{
    return model->highest - model->lowest == nodes * (nodes - 1);
}

static bool all_homophily_saturated(const struct model *model)
{
    uint64_t end = model->middle;
    while (end < model->highest && is_saturated(model, model->ends[end]))
        end++;
    return end == model->highest;
}

/* Redraws what it must of a homophily edge. False if no edge is possible now. */
static bool settle_homophily(struct model *model, struct edge *edge)
{
    if (UNLIKELY(model->highest - model->middle < 2 * model->schedule.uniform_edges)) {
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
            (tries == model->highest - model->middle && all_homophily_saturated(model)))
            return false;
        *edge = redraw_both(model);
    }
    for (unsigned tries = 0; !is_free(model, *edge); tries++) {
        if (tries == LATE_REDRAWS || is_hub(model, edge->u)) {
            edge->v = strangers_pick(&model->strangers, edge->u, model->degrees, &model->pairs,
                                     &model->redraws);
            break;
        }
        edge->v = redraw_end(model, model->lowest);
    }
    return true;
}

static inline bool add_homophily(struct model *model, struct edge *edge)
{
    if (!settle_homophily(model, edge))
        return false;
    join(model, *edge, model->ends + model->highest);
    model->highest += 2;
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

/* Returns whether the event happened, as `edge`. */
static inline bool apply(struct model *model, const struct planned *event, struct edge *edge)
{
    *edge = planned_edge(model, event);
    if (event->type != EVENT_H) {
        model->nodes = nodes_after(*edge, model->nodes);
        if (is_edge(*edge))
            join(model, *edge, model->ends + (model->lowest -= 2));
        return true;
    }
    if (!model->owed && add_homophily(model, edge))
        return true;
    model->owed++;
    return false;
}

static inline bool is_written(const struct model *model, uint64_t place)
{
    return place - model->lowest < model->highest - model->lowest;
}

static inline bool is_doomed(const struct model *model, const struct planned *event)
{
    struct edge edge = planned_edge(model, event);
    return event->type == EVENT_H && is_written(model, event->first) &&
           is_written(model, event->second) && !is_free(model, edge) && !is_hub(model, edge.u);
}

/*
 * A pair that is joined now will be joined when its turn comes, so its second end can be redrawn
 * already, in rounds whose cache misses overlap.
 */
static void look_ahead(const struct model *model, struct planned *window, size_t count)
{
    struct planned *open[WINDOW];
    for (size_t i = 0; i < count; i++)
        open[i] = &window[i];
    for (size_t round = 0; count && round < EARLY_REDRAWS; round++) {
        size_t before = count;
        count = 0;
        for (size_t i = 0; i < before + AHEAD; i++) {
            if (i < before)
                pair_set_prefetch(&model->pairs, planned_edge(model, open[i]));
            if (i >= AHEAD && is_doomed(model, open[i - AHEAD]))
                draw_second(model, open[count++] = open[i - AHEAD]);
        }
    }
}

/* A graph can be full for a while, mostly when it is tiny. Its debts are paid as room appears. */
static size_t next_events(void *state, struct edge *events, size_t room)
{
    struct model *model = state;
    size_t count = 0;
    for (size_t planned = 1; planned && count < room;) {
        while (count < room && model->owed && pay_owed(model, &events[count]))
            count++;
        struct planned window[WINDOW];
        bool crowded = model->owed || counted_edges(model->planned) + WINDOW >
                                          (uint64_t)model->nodes * model->nodes / 8;
        size_t size = MIN(crowded ? 1 : WINDOW, room - count);
        for (planned = 0; planned < size && plan_event(model, &window[planned]);)
            planned++;
        look_ahead(model, window, planned);
        for (size_t i = 0; i < planned; i++) {
            struct edge coming = planned_edge(model, &window[MIN(i + AHEAD / 2, planned - 1)]);
            prefetch(&model->degrees[coming.u]);
            prefetch(&model->degrees[coming.v]);
            count += apply(model, &window[i], &events[count]);
        }
        if (size && !planned && model->owed)
            fail("the graph is full, with %" PRIu64
                 " homophily edges still to place; ask for a sparser one",
                 model->owed);
    }
    return count;
}

static void dispose(void *state)
{
    struct model *model = state;
    release(model->ends);
    release(model->degrees);
    pair_set_free(&model->pairs);
    strangers_free(&model->strangers);
    release(model->schedule.marks);
    release(model);
}

struct generator growth_generator(struct schedule schedule, struct random random)
{
    uint64_t nodes = schedule.nodes + 1,
             edges = schedule.most_arrival_edges + schedule.most_homophily_edges;
    require_memory_for((double)edges, 8 * (double)edges + 16 * (double)nodes +
                                          pair_set_bytes((double)nodes, (double)edges));
    struct model *model = allocate(1, sizeof *model);
    *model = (struct model){.schedule = schedule,
                            .draws = random_part(random, 0),
                            .redraws = random_part(random, 1),
                            .pairs = pair_set_for((uint32_t)nodes, edges)};
    model->middle = model->lowest = model->highest = 2 * schedule.most_arrival_edges;
    NEW(model->ends, 2 * edges + 1);
    NEW(model->degrees, nodes);
    return (struct generator){next_events, dispose, model, edges};
}
