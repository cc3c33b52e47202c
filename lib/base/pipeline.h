/* Streams blocks through stages: they are produced and consumed in order, and the rest in parallel.
 */
#pragma once

#include "base/compiler.h"

/* Blocks start zeroed and are reused, so they keep their buffers until `dispose`. */
struct pipeline {
    size_t block_size;
    bool (*produce)(void *context, void *block); /* false at the end, with the block unused */
    void (*transform)(void *context, void *block);
    void (*consume)(void *context, void *block);
    void (*dispose)(void *block);
    void (*finish)(void *context, void *block); /* optional, after consume */
};

void pipeline_run(const struct pipeline *stages, void *context);
