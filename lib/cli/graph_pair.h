/* Two graphs under one set of options, as when a model is compared with the data. */
#pragma once

#include "layout/options.h"
#include "text/source.h"

struct graph_pair {
    struct source input; /* to be read with cli.reading */
    struct graph_file {
        struct source source;
        struct read_options options;
    } other;
};

/*
 * Opens the tool's input and another graph. The options for reading apply to both, unless just one
 * is written as ng writes its streams. That one needs none, and if it is the input they are taken
 * out of cli.reading. --directed always applies to both.
 */
struct graph_pair cli_open_graph_pair(const char *other_path);
