/* Streams blocks through stages, each of which takes them either in order or on all cores. */
#pragma once

#include "base/compiler.h"

enum { MAX_STAGES = 5 };

enum stage_kind { PARALLEL, IN_ORDER };

/* A stage that works in order holds up the rest, so it may run parallel loops of its own. */
struct stage {
    enum stage_kind kind;
    void (*run)(void *context, void *block);
};

/* Blocks start zeroed and are reused, so they keep their buffers until `dispose`. */
struct pipeline {
    size_t block_size;
    bool (*produce)(void *context, void *block); /* in order; false at the end, the block unused */
    struct stage stages[MAX_STAGES + 1];         /* up to an empty one */
    void (*dispose)(void *block);
};

void pipeline_run(const struct pipeline *pipeline, void *context);
