/* A figure as a gnuplot script, with its data inline. Text from tables and users stays text. */
#pragma once

#include "plot/figure.h"

enum medium { TEXT_MEDIUM, PNG, SVG, PDF };

struct canvas {
    enum medium medium;
    unsigned columns, lines; /* of text */
    const char *title;       /* or NULL */
    const char *file;        /* for the script to write; NULL for its standard output */
};

void write_script(struct text *script, const struct figure *figure, const struct canvas *canvas);
