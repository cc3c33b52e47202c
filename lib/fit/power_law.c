#include "fit/power_law.h"

#include <math.h>

/* The integral of e^((1 - alpha) y) from 0 to `span`. */
static double decay_integral(double alpha, double span)
{
    if (isinf(span))
        return 1 / (alpha - 1);
    return alpha == 1 ? span : expm1((1 - alpha) * span) / (1 - alpha);
}

static double log_span(double x, double xmax)
{
    return isinf(xmax) ? xmax : log(xmax / x);
}

/* The Bernoulli terms of the Euler-Maclaurin formula at x, relative to x^-alpha. */
static double bernoulli_terms(double alpha, double x)
{
    static const double COEFFICIENTS[] = {1.0 / 12, -1.0 / 720, 1.0 / 30240, -1.0 / 1209600,
                                          1.0 / 47900160};
    double inverse = 1 / x, derivative = alpha * inverse, sum = 0;
    for (int k = 0; k < (int)LENGTH(COEFFICIENTS); k++) {
        sum += COEFFICIENTS[k] * derivative;
        derivative *= (alpha + 2 * k + 1) * (alpha + 2 * k + 2) * inverse * inverse;
    }
    return sum;
}

double power_sum_beyond(double alpha, double x, double xmax)
{
    /* Terms are added one by one until the formula is good to eleven digits. */
    double sum = 0, term = 1, k = x;
    while (k < 1.5 * fabs(alpha) + 8 && k < xmax) {
        k++;
        sum += term = pow(k / x, -alpha);
        if (term <= 1e-17 * sum || !isfinite(sum))
            return sum;
    }
    if (k >= xmax)
        return sum;
    double rest = k * decay_integral(alpha, log_span(k, xmax)) - 0.5 + bernoulli_terms(alpha, k);
    if (!isinf(xmax))
        rest += pow(xmax / k, -alpha) * (0.5 - bernoulli_terms(alpha, xmax));
    return sum + term * rest;
}

static double log_mass(const struct power_law *law, double alpha)
{
    return law->discrete ? log1p(power_sum_beyond(alpha, law->xmin, law->xmax))
                         : log(decay_integral(alpha, log_span(law->xmin, law->xmax)));
}

/* The mean and variance of ln(x / xmin) are the first two derivatives of the log mass. */
static void log_moments(const struct power_law *law, double *mean, double *variance)
{
    double step = 3e-5 * (fabs(law->alpha - 1) + 1 / log_span(law->xmin, law->xmax));
    double below = log_mass(law, law->alpha - step), above = log_mass(law, law->alpha + step);
    *mean = (below - above) / (2 * step);
    *variance = (below - 2 * log_mass(law, law->alpha) + above) / (step * step);
}

/* Newton's method; the likelihood is concave, so it only needs keeping within bounds. */
static void refine(struct power_law *law, double mean_log)
{
    for (int round = 0; round < 100; round++) {
        double mean, variance, reach = fabs(law->alpha - 1) + 1 / log_span(law->xmin, law->xmax);
        log_moments(law, &mean, &variance);
        double change = (mean - mean_log) / variance;
        if (!isfinite(change))
            break;
        law->alpha += MAX(MIN(change, 2 * reach), -reach / 2);
        if (fabs(change) < 1e-5 * reach)
            return;
    }
    law->alpha = NAN;
}

void power_law_estimate(struct power_law *law, double mean_log)
{
    /* Pálovics and Benczúr's equation 4; for integers, with Clauset's half step, a first guess. */
    law->alpha = 1 + 1 / (mean_log - (law->discrete ? log1p(-0.5 / law->xmin) : 0));
    if (!(mean_log > 0 && mean_log < log_span(law->xmin, law->xmax)))
        law->alpha = NAN;
    else if (law->discrete || !isinf(law->xmax))
        refine(law, mean_log);
    law->mass = law->discrete
                    ? 1 + power_sum_beyond(law->alpha, law->xmin, law->xmax)
                    : law->xmin * decay_integral(law->alpha, log_span(law->xmin, law->xmax));
}

double power_law_alpha_se(const struct power_law *law, double n)
{
    double mean, variance;
    if (!law->discrete && isinf(law->xmax))
        return (law->alpha - 1) / sqrt(n);
    log_moments(law, &mean, &variance);
    return 1 / sqrt(n * variance);
}

struct survival power_law_survival(const struct power_law *law, double x, double log_ratio)
{
    if (!law->discrete) {
        double share = exp((1 - law->alpha) * log_ratio) *
                       decay_integral(law->alpha, log_span(x, law->xmax)) * (law->xmin / law->mass);
        return (struct survival){share, share};
    }
    double here = exp(-law->alpha * log_ratio) / law->mass;
    double beyond = here * power_sum_beyond(law->alpha, x, law->xmax);
    return (struct survival){beyond + here, beyond};
}

double power_law_log_density(const struct power_law *law, double log_ratio)
{
    return -law->alpha * log_ratio - log(law->mass);
}
