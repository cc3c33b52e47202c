/* Likelihood-ratio tests of a power law against other laws for the same tail. */
#pragma once

#include "fit/tail_fit.h"

enum { RIVALS = 4 };

struct verdict {
    const char *alternative;
    double ratio; /* positive for the power law: Vuong's statistic, or for the cutoff the raw log */
    double p;     /* of so large a ratio, were both laws equally good */
    const char *favours;
};

/* Rivals of a discrete law are discrete too: their densities, normalised over the integers. */
void compare_with_rivals(const struct tails *tails, const struct tail_fit *fit,
                         struct verdict verdicts[RIVALS]);
