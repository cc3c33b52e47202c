/* Parallel loops. Tasks never depend on the number of threads, so neither do results. */
#pragma once

#include "base/compiler.h"

enum { MAX_THREADS = 1024 };

/* Items for one task of a loop that spends a few nanoseconds on each. */
enum { GRAIN = 1 << 16 };

/* The cores that this process may use, by its affinity and its cgroup's quota. */
unsigned cores_available(void);

void threads_set(unsigned count);

/* How many threads a loop started here would use: 1 inside another parallel loop. */
unsigned threads_here(void);

/* Whether this thread's loops use all threads, even within another loop. Returns the old setting.
 */
bool threads_nest(bool allowed);

/* Items [first, end) of a loop. `index` numbers the tasks; `worker` is below threads_here(). */
struct task {
    size_t first, end, index;
    unsigned worker;
};

typedef void task_function(void *context, struct task task);

/* Runs `work` on `count` items in tasks of `grain`, handed out in order as threads fall free. */
void parallel_for(size_t count, size_t grain, task_function *work, void *context);
