#include "fit/condense.h"

#include <math.h>

enum { SHORT_TAIL = 1 << 15 };

static void add_pair_for(struct tails *condensed, const struct tail_point *first,
                         const struct tail_point *end)
{
    double count = first->observed - end->observed, mean = 0, squares = 0;
    for (const struct tail_point *point = first; point < end; point++) {
        double excess = point->log_value - first->log_value;
        mean += count_at(point) * excess;
        squares += count_at(point) * excess * excess;
    }
    mean /= count;
    double deviation = sqrt(MAX(squares / count - mean * mean, 0));
    for (int side = -1; side <= 1; side += 2) {
        double excess = mean + side * deviation;
        tails_add(condensed, first->value * exp(excess), first->log_value + excess, count / 2);
    }
}

struct tails condense_tail(const struct tail_point *first, const struct tail_point *end,
                           double width)
{
    struct tails condensed = {0};
    bool is_short = end - first <= SHORT_TAIL;
    for (const struct tail_point *next; first < end; first = next) {
        for (next = first + 1;
             !is_short && next < end && next->log_value < first->log_value + width;)
            next++;
        if (next == first + 1)
            tails_add(&condensed, first->value, first->log_value, count_at(first));
        else
            add_pair_for(&condensed, first, next);
    }
    tails_sum(&condensed);
    return condensed;
}
