/* The sample that changes, against one that is averaged afresh. */
#include "check.h"

#include "fit/average.h"

static void check_same(double actual, double expected)
{
    CHECK(isnan(actual) == isnan(expected));
    if (!isnan(expected))
        CHECK_NEAR(actual, expected, 1e-9);
}

TEST(a_changing_sample_averages_as_a_fresh_one)
{
    enum { MOST = 70 };
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = random_seeded(seed, "averages");
        size_t count = 1 + seed % MOST, times[MOST] = {0};
        double values[MOST], held[3 * MOST];
        for (size_t i = 0; i < count; i++)
            values[i] = random_below(&random, 9) ? (double)random_below(&random, 11) - 4 : NAN;
        struct changing_sample *sample = changing_sample_of(values, count);
        for (int change = 0; change < 100; change++) {
            size_t index = random_below(&random, (uint32_t)count), size = 0, zeros = 0;
            changing_sample_set(sample, index, times[index] = random_below(&random, 3));
            for (size_t i = 0; i < count; i++)
                for (size_t time = 0; time < times[i]; time++)
                    if (values[i] == 0)
                        zeros++;
                    else
                        held[size++] = values[i];
            struct average fast = changing_sample_average(sample),
                           fresh = average_of(held, size, zeros, true);
            check_same(fast.mean, fresh.mean);
            check_same(fast.sd, fresh.sd);
            check_same(fast.lo, fresh.lo);
            check_same(fast.hi, fresh.hi);
        }
        changing_sample_free(sample);
    }
}
