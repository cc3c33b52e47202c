#include "plot/gnuplot.h"

#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

static void (*earlier_handlers[NSIG])(int);
static _Atomic pid_t gnuplot_id;    /* -1 while it is being started */
static _Atomic int deferred_signal; /* a signal that came then */

static void end_both(int number)
{
    deferred_signal = number;
    if (gnuplot_id < 0)
        return;
    if (gnuplot_id)
        kill(gnuplot_id, SIGKILL);
    signal(number, earlier_handlers[number]);
    raise(number);
}

static void catch_signals(void)
{
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, gnuplot's status is lost */
    for (const int *s = ENDING_SIGNALS; s < ENDING_SIGNALS + LENGTH(ENDING_SIGNALS); s++) {
        struct sigaction earlier;
        sigaction(*s, NULL, &earlier);
        if ((earlier_handlers[*s] = earlier.sa_handler) != SIG_IGN)
            signal(*s, end_both);
    }
}

static pid_t start(int input, int output)
{
    char program[] = "gnuplot", defaults[] = "--default-settings";
    posix_spawn_file_actions_t actions;
    pid_t child;
    unsetenv("GNUTERM");            /* it may name a terminal that this gnuplot lacks */
    setenv("LC_ALL", "C.UTF-8", 1); /* the script's encoding */
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    int error =
        posix_spawnp(&child, program, &actions, NULL, (char *[]){program, defaults, NULL}, environ);
    if (error)
        fail("cannot run gnuplot: %s; install it, or give --script", strerror(error));
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

void run_gnuplot(struct span script, struct text *picture)
{
    enum { BLOCK = 1 << 16 };
    FILE *input = tmpfile(); /* a second pipe could deadlock */
    int ends[2], status;
    if (!input || fwrite(script.start, 1, script.length, input) != script.length ||
        fseek(input, 0, SEEK_SET) != 0 || pipe(ends) != 0)
        fail("cannot hand the script to gnuplot: %s", strerror(errno));
    /* With no reader of its own, a gnuplot that outlives this process ends at its first write. */
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    gnuplot_id = -1;
    catch_signals();
    pid_t child = start(fileno(input), ends[1]);
    gnuplot_id = child;
    if (deferred_signal)
        end_both(deferred_signal);
    close(ends[1]);
    ssize_t got;
    while ((got = read(ends[0], text_room(picture, BLOCK), BLOCK)) > 0)
        picture->length += (size_t)got;
    gnuplot_id = 0;
    close(ends[0]);
    fclose(input);
    if (waitpid(child, &status, 0) != child || status != 0 || got < 0 || !picture->length)
        fail("gnuplot failed; --script shows what it was given");
}

void trim_text_picture(struct text *picture)
{
    struct text trimmed = {0};
    for (struct span rest = text_span(picture), line; span_next(&rest, '\n', &line);) {
        line = span_from(line, span_starts(line, "\f"));
        while (span_ends(line, " "))
            line.length--;
        if (line.length || (trimmed.length && rest.length))
            text_printf(&trimmed, "%.*s\n", (int)line.length, line.start);
    }
    picture->length = 0;
    text_add(picture, text_span(&trimmed));
    text_free(&trimmed);
}
