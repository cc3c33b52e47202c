/*
 * A limit on any group above ours binds too, so the least on the way up counts. That also serves a
 * container, which is shown the host's path to its group, but has the group mounted at the top.
 */
#include "base/cgroup.h"

#include "base/text.h"

#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *root = "";
static double cores = INFINITY, bytes = INFINITY;

void cgroup_use_root(const char *folder)
{
    root = folder;
}

/* Empty if it cannot be read. */
static const char *read_file(const char *folder, const char *name, char *text, size_t room)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s/%s", root, folder, name);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = descriptor < 0 ? 0 : read(descriptor, text, room - 1);
    text[MAX(length, 0)] = '\0';
    if (descriptor >= 0)
        close(descriptor);
    return text;
}

/* A file's number, divided by its second if it has two. `max` and -1 mean no limit. */
static double limit_in(const char *group, const char *name)
{
    char text[64], *rest;
    double limit = strtod(read_file(group, name, text, sizeof text), &rest);
    double period = strtod(rest, NULL);
    return limit > 0 ? limit / (period > 0 ? period : 1) : INFINITY;
}

static double cores_v1(const char *group)
{
    double quota = limit_in(group, "cpu.cfs_quota_us");
    return isinf(quota) ? quota : quota / fmin(limit_in(group, "cpu.cfs_period_us"), 1e6);
}

static double cores_v2(const char *group)
{
    return limit_in(group, "cpu.max");
}

static double bytes_v1(const char *group)
{
    return limit_in(group, "memory.limit_in_bytes");
}

static double bytes_v2(const char *group)
{
    return limit_in(group, "memory.max");
}

static double least_limit(const char *mount, struct span path, double (*limit_of)(const char *))
{
    char group[PATH_MAX];
    size_t top = (size_t)snprintf(group, sizeof group, "/sys/fs/cgroup%s", mount);
    if (path.length > 1)
        snprintf(group + top, sizeof group - top, "%.*s", (int)path.length, path.start);
    for (double least = INFINITY;;) {
        least = fmin(least, limit_of(group));
        char *slash = strrchr(group + top, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

/* Lines are number:controllers:path, and version 2 names no controllers. */
static void read_limit(const char *controller, const char *mount, double (*v1)(const char *),
                       double (*v2)(const char *), double *limit)
{
    char text[4 * PATH_MAX];
    struct span rest = span_of(read_file("/proc/self", "cgroup", text, sizeof text));
    for (struct span line, number, names, name; span_next(&rest, '\n', &line);) {
        if (!span_next(&line, ':', &number) || !span_next(&line, ':', &names))
            continue;
        if (!names.length)
            *limit = fmin(*limit, least_limit("", line, v2));
        while (span_next(&names, ',', &name))
            if (span_is(name, controller))
                *limit = fmin(*limit, least_limit(mount, line, v1));
    }
}

static void read_cores(void)
{
    read_limit("cpu", "/cpu", cores_v1, cores_v2, &cores);
}

static void read_bytes(void)
{
    read_limit("memory", "/memory", bytes_v1, bytes_v2, &bytes);
}

double cgroup_cores(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_cores);
    return cores;
}

double cgroup_bytes(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_bytes);
    return bytes;
}
