/* With no argument, lists the tests; with one, runs it. */
#include "check.h"

#include "base/sort.h"

#include <gsl/gsl_cdf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct test {
    const char *name;
    void (*run)(void);
} tests[400];
static size_t test_count;

void register_test(const char *name, void (*run)(void))
{
    tests[test_count++] = (struct test){name, run};
}

void check_failed(const char *file, int line, const char *text, double actual, double expected)
{
    fprintf(stderr, "%s:%d: %s is %.12g, not %.12g\n", file, line, text, actual, expected);
    exit(1);
}

struct graph random_graph(uint64_t seed, uint32_t ids, size_t events)
{
    struct random random = random_seeded(seed, "test");
    struct graph graph = {allocate(events, sizeof(struct edge)), events, ids};
    for (size_t i = 0; i < events; i++)
        graph.events[i] = (struct edge){(uint32_t)random_below(&random, ids),
                                        (uint32_t)(ids * pow(random_unit(&random), 3))};
    release(graph_renumber(&graph));
    threads_set(1 + (unsigned)seed % 3);
    return graph;
}

int by_key_then_value(const void *one, const void *other)
{
    const struct keyed *a = one, *b = other;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->value > b->value) - (a->value < b->value);
}

bool fits_expectation(const double *observed, const double *expected, size_t cells)
{
    double statistic = 0, used = 0;
    for (size_t i = 0; i < cells; i++) {
        if (expected[i] == 0 && observed[i] > 0)
            return false;
        if (expected[i] >= 5) {
            statistic += pow(observed[i] - expected[i], 2) / expected[i];
            used++;
        }
    }
    return used > 1 && gsl_cdf_chisq_Q(statistic, used - 1) > 1e-4;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; i < test_count; i++) {
        if (argc == 1) {
            puts(tests[i].name);
        } else if (strcmp(argv[1], tests[i].name) == 0) {
            tests[i].run();
            return 0;
        }
    }
    return argc > 1;
}

#ifdef NG_SANITIZE
/* These tests leave their memory to the end of the process. The tools must not. */
const char *__asan_default_options(void); /* NOLINT(*reserved-identifier) */
const char *__asan_default_options(void)
{
    return "detect_leaks=0";
}
#endif
