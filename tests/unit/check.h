/* A test is a function that ends the program if a check fails. */
#pragma once

#include "base/memory.h"
#include "base/random.h"
#include "base/threads.h"
#include "graph/graph.h"

#include <math.h>

void register_test(const char *name, void (*run)(void));
_Noreturn void check_failed(const char *file, int line, const char *text, double actual,
                            double expected);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(#name, name);                                                                \
    }                                                                                              \
    static void name(void)

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition, 0, 1))

#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    (fabs((double)(actual) - (double)(expected)) <= (tolerance)                                    \
         ? (void)0                                                                                 \
         : check_failed(__FILE__, __LINE__, #actual, (double)(actual), (double)(expected)))

/* With hubs, repeats and loops, numbered by first mention. Also picks a number of threads. */
struct graph random_graph(uint64_t seed, uint32_t ids, size_t events);

/* Pearson's test at the level 1e-4, over the cells that expect five or more. */
bool fits_expectation(const double *observed, const double *expected, size_t cells);

/* The same for both directions. */
static inline uint64_t pair_key(struct edge edge)
{
    return (uint64_t)MAX(edge.u, edge.v) << 32 | MIN(edge.u, edge.v);
}

/* For qsort() on keyed items. */
int by_key_then_value(const void *one, const void *other);
