/* Every thread does whichever stage is free, and sleeps if none is: other tools share the cores. */
#include "base/pipeline.h"

#include "base/memory.h"
#include "base/threads.h"

#include <pthread.h>

struct slot {
    void *block;
    size_t number, stage; /* of its block, and the stage that comes next */
    bool in_use, busy;
};

struct ring {
    const struct pipeline *pipeline;
    void *context;
    struct slot *slots;
    size_t size, produced, finished;
    size_t passed[MAX_STAGES]; /* blocks that each stage is done with */
    bool producing, ended;
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static bool can_produce(const struct ring *ring)
{
    return !ring->ended && !ring->producing && !ring->slots[ring->produced % ring->size].in_use;
}

static bool is_ready(const struct ring *ring, const struct slot *slot)
{
    return slot && slot->in_use && !slot->busy &&
           (ring->pipeline->stages[slot->stage].kind == PARALLEL ||
            ring->passed[slot->stage] == slot->number);
}

static struct slot *oldest_ready(const struct ring *ring)
{
    for (size_t i = 0; i < ring->size; i++)
        if (is_ready(ring, &ring->slots[(ring->produced + i) % ring->size]))
            return &ring->slots[(ring->produced + i) % ring->size];
    return NULL;
}

/* Unlocks for a piece of work, and wakes another thread if there is more to do. */
static void unlock_for_work(struct ring *ring, enum stage_kind kind)
{
    bool more = can_produce(ring) || oldest_ready(ring);
    pthread_mutex_unlock(&ring->lock);
    if (more)
        pthread_cond_signal(&ring->changed);
    threads_nest(kind == IN_ORDER && ring->size > 1);
}

static struct slot *produce(struct ring *ring)
{
    struct slot *slot = &ring->slots[ring->produced % ring->size];
    ring->producing = true;
    unlock_for_work(ring, IN_ORDER);
    bool filled = ring->pipeline->produce(ring->context, slot->block);
    pthread_mutex_lock(&ring->lock);
    *slot = (struct slot){slot->block, ring->produced, .in_use = filled};
    ring->produced += filled;
    ring->ended = !filled;
    ring->producing = false;
    return slot;
}

static void advance(struct ring *ring, struct slot *slot)
{
    const struct stage *stage = &ring->pipeline->stages[slot->stage];
    slot->busy = true;
    unlock_for_work(ring, stage->kind);
    stage->run(ring->context, slot->block);
    pthread_mutex_lock(&ring->lock);
    ring->passed[slot->stage++]++;
    slot->busy = false;
    slot->in_use = stage[1].run != NULL;
    ring->finished += !slot->in_use;
}

/*
 * Producing is the slow stage of a model or of gzip, so a thread keeps at it while there is room.
 * Otherwise it stays with the block that is in its cache.
 */
static void work(void *context, struct task task)
{
    struct ring *ring = context;
    pthread_mutex_lock(&ring->lock);
    for (struct slot *own = NULL; !ring->ended || ring->finished < ring->produced;) {
        if (can_produce(ring) && (!is_ready(ring, own) || own->stage == 0))
            own = produce(ring);
        else if ((is_ready(ring, own) && own->stage > 0) || (own = oldest_ready(ring)))
            advance(ring, own);
        else
            pthread_cond_wait(&ring->changed, &ring->lock);
    }
    pthread_cond_broadcast(&ring->changed);
    pthread_mutex_unlock(&ring->lock);
}

void pipeline_run(const struct pipeline *pipeline, void *context)
{
    unsigned threads = threads_here();
    struct ring ring = {.pipeline = pipeline,
                        .context = context,
                        .size = threads > 1 ? 2 * threads + 2 : 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER};
    NEW(ring.slots, ring.size);
    for (size_t i = 0; i < ring.size; i++)
        ring.slots[i].block = allocate(1, pipeline->block_size);
    bool nested = threads_nest(threads > 1);
    pthread_mutex_lock(&ring.lock);
    while (ring.produced < 2 && can_produce(&ring)) /* a stream of one block starts no thread */
        produce(&ring);
    pthread_mutex_unlock(&ring.lock);
    parallel_for(ring.ended ? 1 : threads, 1, work, &ring);
    threads_nest(nested);
    for (size_t i = 0; i < ring.size; i++) {
        pipeline->dispose(ring.slots[i].block);
        release(ring.slots[i].block);
    }
    release(ring.slots);
}
