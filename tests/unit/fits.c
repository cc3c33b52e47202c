/* The power-law machinery against GSL, against brute force, and against its own theory. */
#include "check.h"

#include "fit/bootstrap.h"
#include "fit/ks.h"
#include "fit/scan.h"
#include "fit/variates.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_zeta.h>

static struct power_law law_of(bool discrete, double xmin, double xmax, double alpha)
{
    double mass = discrete ? 1 + power_sum_beyond(alpha, xmin, xmax)
                           : xmin * (1 - pow(xmax / xmin, 1 - alpha)) / (alpha - 1);
    return (struct power_law){discrete, xmin, xmax, alpha, mass};
}

static struct tails tails_of(struct distribution *sample, double xmax)
{
    struct tails tails = {0};
    distribution_sort(sample);
    tails_set(&tails, sample, xmax);
    return tails;
}

static void add_draws(struct distribution *sample, uint64_t count, const struct power_law *law,
                      struct random *random)
{
    struct tails drawn = {0};
    draw_from_law(&drawn, count, law, random);
    for (size_t i = 0; i < drawn.size; i++) {
        CHECK_NEAR(drawn.points[i].log_value, log(drawn.points[i].value), 1e-12);
        distribution_add(sample, drawn.points[i].value, (uint64_t)drawn.points[i].observed);
    }
    release(drawn.points);
}

/* With its distance by a search of its own. */
static struct tail_fit fit_from(const struct tails *tails, size_t point, struct fit_rules rules)
{
    struct tail_fit fit = estimate_from(tails, point, rules);
    if (!isnan(fit.law.alpha))
        fit.ks = ks_distance(tails, point, &fit.law, &(struct ks_range){0, INFINITY, 0});
    return fit;
}

TEST(scaled_zeta)
{
    static const double ALPHAS[] = {1.01, 1.5, 2, 3.7, 11, 40}, STARTS[] = {1, 2, 7, 12, 70, 1e4};
    for (const double *alpha = ALPHAS; alpha < ALPHAS + LENGTH(ALPHAS); alpha++)
        for (const double *x = STARTS; x < STARTS + LENGTH(STARTS); x++) {
            CHECK_NEAR(power_sum_beyond(*alpha, *x, INFINITY) / gsl_sf_hzeta(*alpha, *x + 1) /
                           pow(*x, *alpha),
                       1, 1e-9);
            double sum = 0;
            for (int k = 1; k <= 300; k++)
                sum += pow(1 + k / *x, 2 - *alpha);
            CHECK_NEAR(power_sum_beyond(*alpha - 2, *x, *x + 300) / sum, 1, 1e-9);
        }
}

static double naive_ks(const struct tails *tails, const struct tail_fit *fit)
{
    double ks = 0, alpha = fit->law.alpha, xmin = fit->law.xmin;
    for (const struct tail_point *p = tails->points + fit->first; p < tails->points + tails->size;
         p++)
        for (int after = 0; after < 2; after++) {
            double model = fit->law.discrete
                               ? gsl_sf_hzeta(alpha, p->value + after) / gsl_sf_hzeta(alpha, xmin)
                               : pow(p->value / xmin, 1 - alpha);
            ks = MAX(ks, fabs(model - p[after].observed / fit->ntail));
        }
    return ks;
}

TEST(pruning_does_not_change_the_fit)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        struct random random = random_seeded(seed, "test");
        struct fit_rules rules = {seed % 2, 0, INFINITY};
        struct distribution sample = {0};
        bool large = seed == 0; /* so that the search has several tasks */
        threads_set(3);
        for (int i = 0; i < (large ? 20000 : 600); i++) {
            double x = 9 * random_unit(&random) + 4 * pow(random_unit(&random), -0.7);
            distribution_add(&sample, rules.discrete ? floor(x) : x, 1);
        }
        struct tails tails = tails_of(&sample, INFINITY);
        struct tail_fit best = fit_best(&tails, rules);
        struct other_alphas fast = other_alphas(&tails, rules, &best);
        double lo = INFINITY, hi = 0;
        for (size_t point = 0; point + 1 < tails.size; point++) {
            struct tail_fit fit = fit_from(&tails, point, rules);
            if (fit.law.alpha < 50 && (!large || point % 100 == 0)) /* beyond that GSL underflows */
                CHECK_NEAR(fit.ks, naive_ks(&tails, &fit), 1e-9);
            CHECK(fit.ks >= best.ks);
            lo = fit.ks < best.ks + 0.05 ? MIN(lo, fit.law.alpha) : lo;
            hi = fit.ks < best.ks + 0.05 ? MAX(hi, fit.law.alpha) : hi;
        }
        CHECK(fast.lo == lo && fast.hi == hi);
        CHECK(fits_closer_than(&tails, rules, best.ks + 1e-9) &&
              !fits_closer_than(&tails, rules, best.ks - 1e-9));
    }
}

/* A power law, a lognormal, two laws mixed, and a few heavy ties. */
static double shaped_value(uint64_t shape, struct random *random)
{
    double u = random_unit(random), v = random_unit(random);
    return shape == 0   ? pow(u, -0.7)
           : shape == 1 ? exp(sqrt(-2 * log(u)) * cos(2 * M_PI * v))
           : shape == 2 ? (v < 0.5 ? 1 + 30 * u : pow(u, -2))
                        : (v < 0.3 ? ceil(20 * v) : pow(u, -1));
}

TEST(shortlists_do_not_change_the_scan)
{
    threads_set(3);
    for (uint64_t seed = 0; seed < 16; seed++) {
        struct random random = random_seeded(seed, "test");
        struct fit_rules rules = {seed & 4, 0, seed & 8 ? 5000 : INFINITY};
        struct distribution sample = {0};
        for (int i = 0; i < 3000; i++) {
            double x = 100 * shaped_value(seed % 4, &random);
            distribution_add(&sample, rules.discrete ? ceil(x) : x, 1);
        }
        struct tails tails = tails_of(&sample, rules.xmax);
        struct tail_fit *fits = scan_fits(&tails, tails.size, rules),
                        best = fit_best(&tails, rules);
        for (size_t point = 0; point < tails.size; point++) {
            double ks = fit_from(&tails, point, rules).ks;
            CHECK(isnan(ks) ? isnan(fits[point].ks) : fabs(fits[point].ks - ks) < 1e-10);
            CHECK(!is_candidate(&tails, point, rules) || !(ks < best.ks));
        }
    }
}

/* Each value is redrawn a Poisson number of times, as many on average as it occurs. */
TEST(many_points_are_redrawn_evenly)
{
    enum { POINTS = 150000, CELLS = 12 };
    struct distribution data = {0};
    for (int i = 1; i <= POINTS; i++)
        distribution_add(&data, i, i % 2 ? 1 : 3);
    struct tails tails = tails_of(&data, INFINITY), sample = {0};
    struct random random = random_seeded(1, "test");
    draw_from_points(&sample, 2 * (uint64_t)POINTS, tails.points, tails.points + POINTS, &random);
    tails_sum(&sample);
    CHECK(sample.points->observed == 2 * POINTS);
    double observed[2][CELLS] = {{POINTS / 2.0}, {POINTS / 2.0}}, expected[CELLS];
    for (const struct tail_point *p = sample.points; p < sample.points + sample.size; p++) {
        observed[(size_t)p->value % 2][0]--;
        observed[(size_t)p->value % 2][(size_t)MIN(count_at(p), CELLS - 1)]++;
    }
    for (int odd = 0; odd < 2; odd++) {
        for (unsigned k = 0; k < CELLS; k++)
            expected[k] = POINTS / 2.0 *
                          (k + 1 < CELLS ? gsl_ran_poisson_pdf(k, odd ? 1 : 3)
                                         : gsl_cdf_poisson_Q(k - 1, odd ? 1 : 3));
        CHECK(fits_expectation(observed[odd], expected, CELLS));
    }
}

TEST(draws_follow_the_law_and_give_it_back)
{
    const struct power_law laws[] = {
        law_of(true, 1, INFINITY, 2.5), law_of(true, 30, INFINITY, 1.7), law_of(true, 2, 40, 0.6),
        law_of(true, 2, 40, -0.5),      law_of(false, 3, INFINITY, 2.2), law_of(false, 3, 50, 0.5)};
    for (const struct power_law *law = laws; law < laws + LENGTH(laws); law++) {
        enum { CELLS = 60, DRAWS = 120000 };
        struct random random = random_seeded(1, "test");
        struct distribution sample = {0};
        add_draws(&sample, DRAWS / 2, law, &random);
        for (int i = 0; i < DRAWS / 2; i++) /* alone, so that they are drawn the other way */
            add_draws(&sample, 1, law, &random);
        double observed[CELLS] = {0}, expected[CELLS] = {0};
        for (size_t i = 0; i < sample.size; i++)
            observed[(size_t)MIN(sample.tallies[i].value - law->xmin, CELLS - 1)] +=
                (double)sample.tallies[i].count;
        for (int cell = 0; cell < CELLS && law->xmin + cell <= law->xmax; cell++) {
            expected[cell] =
                DRAWS * power_law_survival(law, law->xmin + cell, log1p(cell / law->xmin)).from;
            if (cell)
                expected[cell - 1] -= expected[cell];
        }
        CHECK(fits_expectation(observed, expected, CELLS));
        struct tails tails = tails_of(&sample, law->xmax);
        struct tail_fit fit =
            fit_best(&tails, (struct fit_rules){law->discrete, law->xmin, law->xmax});
        CHECK_NEAR(fit.law.alpha, law->alpha, 4 * power_law_alpha_se(&fit.law, DRAWS));
    }
}

TEST(binomials_of_any_size)
{
    enum { DRAWS = 20000 };
    static const double TRIALS[] = {100, 2e9, 1e14};
    struct random random = random_seeded(1, "test");
    for (const double *n = TRIALS; n < TRIALS + LENGTH(TRIALS); n++) {
        double mean = 0, variance = 0;
        for (int i = 0; i < DRAWS; i++) {
            double z =
                ((double)draw_binomial(&random, (uint64_t)*n, 0.3) - 0.3 * *n) / sqrt(0.21 * *n);
            mean += z / DRAWS;
            variance += z * z / DRAWS;
        }
        CHECK_NEAR(mean, 0, 0.03);
        CHECK_NEAR(variance, 1, 0.04);
    }
}

TEST(p_is_calibrated_on_power_laws)
{
    threads_set(2);
    for (int discrete = 0; discrete < 2; discrete++) {
        struct power_law law = law_of(discrete, 2, INFINITY, 2.4);
        struct fit_rules rules = {discrete, 0, INFINITY};
        int rejected = 0;
        for (uint64_t seed = 0; seed < 200; seed++) {
            struct random random = random_seeded(seed, "test");
            struct distribution sample = {0};
            add_draws(&sample, 400, &law, &random);
            struct tails tails = tails_of(&sample, INFINITY);
            struct tail_fit fit = fit_best(&tails, rules);
            rejected += power_law_p(&tails, rules, &fit, 100, random) <= 0.1;
        }
        CHECK_NEAR(rejected, 20, 11); /* 2.6 standard deviations */
    }
}

/* With a free xmin, a short enough stretch of any tail passes; so the median is what is small. */
TEST(p_is_small_on_exponential_data)
{
    int rejected_whole = 0, rejected_tail = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct random random = random_seeded(seed, "test");
        struct distribution sample = {0};
        for (int i = 0; i < 20000; i++)
            distribution_add(&sample, ceil(-8 * log(random_unit(&random))), 1);
        struct tails tails = tails_of(&sample, INFINITY);
        struct fit_rules whole = {true, 10, INFINITY}, tail = {true, 0, INFINITY};
        struct tail_fit fits[] = {fit_best(&tails, whole), fit_best(&tails, tail)};
        rejected_whole += power_law_p(&tails, whole, &fits[0], 100, random) == 0;
        rejected_tail += power_law_p(&tails, tail, &fits[1], 100, random) <= 0.1;
    }
    CHECK(rejected_whole == 20);
    CHECK(rejected_tail > 10);
}
