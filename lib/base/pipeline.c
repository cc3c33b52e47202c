/* Every thread does whichever stage is free, and sleeps if none is: other tools share the cores. */
#include "base/pipeline.h"

#include "base/memory.h"
#include "base/threads.h"

#include <pthread.h>

struct slot {
    void *block;
    bool in_use, transformed;
};

struct ring {
    const struct pipeline *stages;
    void *context;
    struct slot *slots;
    size_t size, produced, consumed;
    bool producing, consuming, ended;
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

/* Each step is entered and left with the lock held, and does its work without it. */
static void produce_and_transform(struct ring *ring)
{
    struct slot *slot = &ring->slots[ring->produced % ring->size];
    ring->producing = true;
    pthread_mutex_unlock(&ring->lock);
    bool filled = ring->stages->produce(ring->context, slot->block);
    pthread_mutex_lock(&ring->lock);
    ring->producing = false;
    ring->produced += slot->in_use = filled;
    ring->ended = !filled;
    pthread_cond_signal(&ring->changed);
    if (!filled)
        return;
    pthread_mutex_unlock(&ring->lock);
    ring->stages->transform(ring->context, slot->block);
    pthread_mutex_lock(&ring->lock);
    slot->transformed = true;
}

static void consume_and_finish(struct ring *ring, struct slot *slot)
{
    ring->consuming = true;
    pthread_mutex_unlock(&ring->lock);
    ring->stages->consume(ring->context, slot->block);
    pthread_mutex_lock(&ring->lock);
    ring->consuming = slot->transformed = false;
    ring->consumed++;
    if (ring->stages->finish) {
        pthread_cond_signal(&ring->changed);
        pthread_mutex_unlock(&ring->lock);
        ring->stages->finish(ring->context, slot->block);
        pthread_mutex_lock(&ring->lock);
    }
    slot->in_use = false;
    pthread_cond_signal(&ring->changed);
}

static void work_until(struct ring *ring, size_t blocks)
{
    pthread_mutex_lock(&ring->lock);
    while (ring->consumed < (ring->ended ? ring->produced : blocks)) {
        struct slot *oldest = &ring->slots[ring->consumed % ring->size];
        if (oldest->transformed && !ring->consuming)
            consume_and_finish(ring, oldest);
        else if (!ring->ended && !ring->producing &&
                 !ring->slots[ring->produced % ring->size].in_use)
            produce_and_transform(ring);
        else
            pthread_cond_wait(&ring->changed, &ring->lock);
    }
    pthread_cond_broadcast(&ring->changed);
    pthread_mutex_unlock(&ring->lock);
}

static void work(void *ring, struct task task)
{
    work_until(ring, SIZE_MAX);
}

void pipeline_run(const struct pipeline *stages, void *context)
{
    struct ring ring = {.stages = stages,
                        .context = context,
                        .size = threads_here() > 1 ? 2 * threads_here() : 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER};
    NEW(ring.slots, ring.size);
    for (size_t i = 0; i < ring.size; i++)
        ring.slots[i].block = allocate(1, stages->block_size);
    work_until(&ring, 2); /* a stream of one block starts no thread */
    if (!ring.ended)
        parallel_for(threads_here(), 1, work, &ring);
    for (size_t i = 0; i < ring.size; i++) {
        stages->dispose(ring.slots[i].block);
        release(ring.slots[i].block);
    }
    release(ring.slots);
}
