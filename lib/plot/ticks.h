/* The marks along an axis of numbers or dates: round values, with labels that do not touch. */
#pragma once

#include "plot/panel.h"

enum { MOST_TICKS = 128 };

struct ticks {
    struct tick {
        double value;
        char label[40]; /* empty for a minor one */
    } items[MOST_TICKS];
    size_t count;
    double widest; /* label, in characters */
};

struct tick_room {
    double length; /* of the axis: in characters if it is horizontal, and else in lines */
    bool horizontal;
    bool superscripts; /* whether powers of ten may be written in gnuplot's enhanced text */
};

void ticks_for(struct ticks *ticks, const struct axis *axis, struct tick_room room);
