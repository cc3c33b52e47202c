#include "fit/extremes.h"

#include "base/memory.h"

#include <math.h>

/* Lowering the threshold a rung adds only positive terms to the sums, so nothing cancels. */
void excess_moments_of(struct rungs sample, struct excess_moments *moments)
{
    double s1 = 0, s2 = 0, s3 = 0;
    for (size_t i = 1; i < sample.count; i++) {
        double above = sample.at[i - 1].rank, width = sample.at[i].rank - above;
        double drop = sample.at[i - 1].log_value - sample.at[i].log_value;
        /* The values between the two rungs are taken as evenly spaced. */
        double between = (width - 1) / width;
        s3 += drop * (3 * s2 + drop * (3 * s1 + drop * (above + between * (width - 1) / 4)));
        s2 += drop * (2 * s1 + drop * (above + between * (2 * width - 1) / 6));
        s1 += drop * (above + (width - 1) / 2);
        double per_value = 1 / (sample.at[i].rank - 1);
        moments[i] = (struct excess_moments){s1 * per_value, s2 * per_value, s3 * per_value};
    }
}

struct estimate hill_estimate(struct excess_moments m)
{
    return (struct estimate){m.m1, m.m2 - 2 * m.m1 * m.m1};
}

struct estimate moments_estimate(struct excess_moments m)
{
    double xi = m.m1 + 1 - 0.5 * m.m2 / (m.m2 - m.m1 * m.m1);
    double partner = sqrt(m.m2 / 2) + 1 - 2.0 / 3 * m.m3 / (m.m3 - m.m1 * m.m2);
    return (struct estimate){xi, xi - partner};
}

/* A kernel is a polynomial in the square of t = rank / bandwidth. */
enum { TERMS = 4 };

static const double BIWEIGHT[TERMS] = {15.0 / 8, -30.0 / 8, 15.0 / 8, 0};
static const double TRIWEIGHT[TERMS] = {35.0 / 16, -105.0 / 16, 105.0 / 16, -35.0 / 16};
static const double LAMBDA = 0.6;

/* The sums of the spacings ln x_i - ln x_{i+1} times i^(1 + 2j), and times i^(λ + 2j). */
struct spacing_sums {
    double plain[TERMS], damped[TERMS];
};

static double middle_rank(const struct rung *rung)
{
    return (rung[0].rank + rung[1].rank - 1) / 2;
}

double *kernel_weights_for(struct rungs sample)
{
    double *weights = allocate(sample.count, sizeof *weights);
    for (size_t i = 0; i + 1 < sample.count; i++)
        weights[i] = pow(middle_rank(&sample.at[i]), LAMBDA);
    return weights;
}

static double kernel_xi(const double *kernel, const struct spacing_sums *sums, double bandwidth)
{
    double positive_part = 0, q1 = 0, q2 = 0, scale = 1 / bandwidth, step = scale * scale;
    for (int j = 0; j < TERMS; j++) {
        positive_part += kernel[j] * scale * sums->plain[j];
        q1 += kernel[j] * scale * sums->damped[j];
        q2 += kernel[j] * scale * sums->damped[j] * (1 + LAMBDA + 2 * j);
        scale *= step;
    }
    return positive_part - 1 + q2 / q1;
}

void kernel_estimates(struct rungs sample, const double *weights, const double *bandwidths,
                      size_t count, struct estimate *estimates)
{
    struct spacing_sums sums = {0};
    for (size_t b = 0, i = 0; b < count; b++) {
        for (; i + 1 < sample.count && middle_rank(&sample.at[i]) < bandwidths[b]; i++) {
            double rank = middle_rank(&sample.at[i]);
            double term = sample.at[i].log_value - sample.at[i + 1].log_value;
            for (int j = 0; j < TERMS; j++) {
                sums.plain[j] += term * rank;
                sums.damped[j] += term * weights[i];
                term *= rank * rank;
            }
        }
        double xi = kernel_xi(BIWEIGHT, &sums, bandwidths[b]);
        estimates[b] = (struct estimate){xi, xi - kernel_xi(TRIWEIGHT, &sums, bandwidths[b])};
    }
}
