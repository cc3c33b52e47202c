/* A figure as a gnuplot script, with its data inline. Text from tables and users stays text. */
#pragma once

#include "plot/canvas.h"
#include "plot/figure.h"

void write_script(struct text *script, const struct figure *figure, const struct canvas *canvas);
