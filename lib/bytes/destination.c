#include "bytes/destination.h"

#include "base/message.h"
#include "base/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU};

static struct {
    const char *name;
    int descriptor;
    bool terminal, hard_linked;
    char target[PATH_MAX], temporary[PATH_MAX + 16]; /* empty when writing directly */
} out;

static _Noreturn void cannot(const char *action)
{
    fail("%s: cannot %s: %s", out.name, action, strerror(errno));
}

static void remove_temporary(void)
{
    unlink(out.temporary);
}

static void end_by_signal(int number)
{
    remove_temporary();
    signal(number, SIG_DFL);
    raise(number);
}

static void set_signals(void (*handler)(int))
{
    for (size_t i = 0; i < LENGTH(ENDING_SIGNALS); i++)
        if (signal(ENDING_SIGNALS[i], handler) == SIG_IGN)
            signal(ENDING_SIGNALS[i], SIG_IGN);
}

static int directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* realpath() would not do, since the last link may point to a file that is yet to be made. */
static void follow_links(const char *path)
{
    char link[PATH_MAX];
    ssize_t length = snprintf(link, sizeof link, "%s", path);
    for (int hops = 0; length > 0; hops++) {
        size_t kept = link[0] == '/' ? 0 : (size_t)directory_length(out.target);
        errno = hops > 40 ? ELOOP : ENAMETOOLONG;
        if (hops > 40 || kept + (size_t)length >= sizeof out.target)
            cannot("create");
        memcpy(out.target + kept, link, (size_t)length);
        out.target[kept + (size_t)length] = '\0';
        length = readlink(out.target, link, sizeof link);
    }
}

static void open_temporary(const char *path, const struct stat *old)
{
    follow_links(path);
    if (old && access(out.target, W_OK) != 0)
        cannot("write");
    snprintf(out.temporary, sizeof out.temporary, "%.*s.ng-XXXXXX", directory_length(out.target),
             out.target);
    set_signals(end_by_signal);
    on_failure(remove_temporary);
    out.descriptor = mkstemp(out.temporary);
    if (out.descriptor < 0)
        cannot("create");
    mode_t mask = umask(0);
    umask(mask);
    if (old && fchown(out.descriptor, old->st_uid, old->st_gid) != 0)
        errno = 0; /* only root may give a file away */
    fchmod(out.descriptor, old ? old->st_mode & 0777 : 0666 & ~mask);
    out.hard_linked = old && old->st_nlink > 1;
}

void destination_open(const char *path)
{
    bool standard = !path || span_among(span_of(path), "- /dev/stdout /dev/fd/1");
    struct stat old;
    out.name = standard ? "stdout" : path;
    out.descriptor = STDOUT_FILENO;
    signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error like a full disk */
    if (!standard && stat(path, &old) != 0)
        open_temporary(path, NULL);
    else if (!standard && S_ISREG(old.st_mode) && strcmp(path, "/dev/stderr") != 0)
        open_temporary(path, &old);
    else if (!standard && (out.descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)) < 0)
        cannot("open");
    out.terminal = isatty(out.descriptor);
#ifdef F_SETPIPE_SZ
    fcntl(out.descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

bool destination_is_terminal(void)
{
    return out.terminal;
}

void destination_write(struct span bytes)
{
    if (out.terminal)
        progress_stop();
    while (bytes.length) {
        ssize_t written = write(out.descriptor, bytes.start, bytes.length);
        if (written < 0 && errno == EPIPE)
            end_by_signal(SIGPIPE);
        if (written < 0 && errno != EINTR)
            cannot("write");
        bytes = span_from(bytes, (size_t)MAX(written, 0));
    }
}

/* A rename would part the file from its other names. Room is claimed first, so no byte is lost. */
static void copy_over_target(void)
{
    int finished = out.descriptor;
    off_t size = lseek(finished, 0, SEEK_CUR);
    struct stat old;
    set_signals(SIG_IGN);
    if ((out.descriptor = open(out.target, O_WRONLY | O_CLOEXEC)) < 0 ||
        fstat(out.descriptor, &old) != 0)
        cannot("write");
#ifndef __APPLE__
    int error = size ? posix_fallocate(out.descriptor, 0, size) : 0;
    if (error && ftruncate(out.descriptor, old.st_size) == 0) {
        errno = error;
        cannot("write");
    }
#endif
    char buffer[1 << 16];
    for (ssize_t got, done = 0; done < size; done += got) {
        if ((got = pread(finished, buffer, sizeof buffer, done)) <= 0)
            cannot("write");
        destination_write((struct span){buffer, (size_t)got});
    }
    if (ftruncate(out.descriptor, size) != 0)
        cannot("write");
    close(finished);
    remove_temporary();
}

void destination_close(void)
{
    if (out.hard_linked)
        copy_over_target();
    if (close(out.descriptor) != 0)
        cannot("write");
    if (*out.temporary && !out.hard_linked && rename(out.temporary, out.target) != 0)
        cannot("create");
}
