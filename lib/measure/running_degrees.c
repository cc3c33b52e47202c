#include "measure/running_degrees.h"

#include "base/memory.h"

/* Moving a node between two counts costs about as much as counting so many nodes afresh. */
enum { NODES_PER_EVENT = 8 };

static inline void raise_degree(struct histogram *histogram, uint32_t *degree)
{
    if (UNLIKELY(*degree == histogram->largest))
        RESERVE(histogram->counts, (size_t)++histogram->largest + 1);
    histogram->counts[*degree]--;
    histogram->counts[++*degree]++;
    histogram->sum++;
}

static void add_one_by_one(struct running_degrees *degrees, const struct graph *added)
{
    enum { AHEAD = 16 };
    struct histogram histogram = degrees->histogram;
    histogram.counts[0] += added->nodes - histogram.total;
    histogram.total = added->nodes;
    for (size_t i = 0; i < added->event_count; i++) {
        struct edge event = added->events[i];
        struct edge coming = added->events[MIN(i + AHEAD, added->event_count - 1)];
        prefetch(&degrees->of[coming.u]);
        prefetch(&degrees->of[coming.v]);
        if (is_edge(event) && degrees->kind != IN_DEGREE)
            raise_degree(&histogram, &degrees->of[event.u]);
        if (is_edge(event) && degrees->kind != OUT_DEGREE)
            raise_degree(&histogram, &degrees->of[event.v]);
    }
    degrees->histogram = histogram;
}

void running_degrees_update(struct running_degrees *degrees, const struct view *view, bool fresh)
{
    const struct graph *added = &view->added;
    if (fresh) {
        release(degrees->of);
        NEW(degrees->of, added->nodes);
    }
    RESERVE(degrees->of, added->nodes);
    if (!fresh && added->event_count < added->nodes / NODES_PER_EVENT) {
        add_one_by_one(degrees, added);
        return;
    }
    degrees_add_kind(degrees->of, added, degrees->kind);
    release(degrees->histogram.counts);
    degrees->histogram = histogram_of(degrees->of, added->nodes);
}

void running_degrees_free(struct running_degrees *degrees)
{
    release(degrees->of);
    release(degrees->histogram.counts);
}
