#include "base/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum { STACK_BYTES = 1 << 20 };

static unsigned thread_count = 1;
static _Thread_local bool in_parallel_loop;

struct loop {
    size_t count, grain;
    task_function *work;
    void *context;
    _Atomic size_t next_task;
    _Atomic unsigned next_worker;
};

unsigned cores_available(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    return (unsigned)MIN(MAX(cores, 1), MAX_THREADS);
}

void threads_set(unsigned count)
{
    thread_count = count;
}

unsigned threads_here(void)
{
    return in_parallel_loop ? 1 : thread_count;
}

static void run_tasks(struct loop *loop)
{
    struct task task = {.worker = loop->next_worker++};
    while ((task.index = loop->next_task++) < divide_up(loop->count, loop->grain)) {
        task.first = task.index * loop->grain;
        task.end = MIN(task.first + loop->grain, loop->count);
        loop->work(loop->context, task);
    }
}

static void *join_loop(void *loop)
{
    in_parallel_loop = true;
    run_tasks(loop);
    in_parallel_loop = false;
    return NULL;
}

void parallel_for(size_t count, size_t grain, task_function *work, void *context)
{
    struct loop loop = {.count = count, .grain = MAX(grain, 1), .work = work, .context = context};
    size_t wanted = MIN(threads_here(), divide_up(count, loop.grain));
    if (wanted <= 1) {
        run_tasks(&loop);
        return;
    }
    pthread_t helpers[MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t started = 0; /* a thread that cannot start leaves its share to the others */
    while (started + 1 < wanted &&
           !pthread_create(&helpers[started], &attributes, join_loop, &loop))
        started++;
    join_loop(&loop);
    while (started)
        pthread_join(helpers[--started], NULL);
    pthread_attr_destroy(&attributes);
}
