/* Runs gnuplot. It reports no full disk, so its picture is taken back and written by ng. */
#pragma once

#include "base/text.h"

void run_gnuplot(struct span script, struct text *picture);
