#include "attach/powers.h"

#include <math.h>

static struct power without_rise(double degree, double alpha)
{
    if (degree < 1)
        return (struct power){0};
    return (struct power){.weight = exp(alpha * log(degree)), .log = log(degree)};
}

struct power power_at(uint32_t degree, double alpha)
{
    struct power power = without_rise(degree, alpha), next = without_rise(degree + 1.0, alpha);
    add_moments(power.rise, &next, 1);
    add_moments(power.rise, &power, -1);
    power.alpha = alpha;
    power.next_degree = degree + (uint64_t)1;
    return power;
}
