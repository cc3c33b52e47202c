/* Runs gnuplot. It reports no full disk, so its picture is taken back and written by ng. */
#pragma once

#include "base/text.h"

void run_gnuplot(struct span script, struct text *picture);

/* Drops form feeds, blanks at the ends of lines, and empty lines at the top and the end. */
void trim_text_picture(struct text *picture);
