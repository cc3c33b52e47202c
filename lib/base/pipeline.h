/* Streams blocks through three stages: the first and last in order, the middle on all cores. */
#pragma once

#include "base/compiler.h"

/* Blocks start zeroed and are reused, so they keep their buffers until `dispose`. */
struct pipeline {
    size_t block_size;
    bool (*produce)(void *context, void *block); /* false at the end, with the block unused */
    void (*transform)(void *context, void *block);
    void (*consume)(void *context, void *block);
    void (*dispose)(void *block);
};

void pipeline_run(const struct pipeline *stages, void *context);
