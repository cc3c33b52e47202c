#include "plot/gnuplot.h"

#include "base/message.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

static pid_t start(int input, int output)
{
    char program[] = "gnuplot", defaults[] = "--default-settings";
    posix_spawn_file_actions_t actions;
    pid_t child;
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
    pid_t child = start(fileno(input), ends[1]);
    close(ends[1]);
    ssize_t got;
    while ((got = read(ends[0], text_room(picture, BLOCK), BLOCK)) > 0)
        picture->length += (size_t)got;
    close(ends[0]);
    fclose(input);
    if (waitpid(child, &status, 0) != child || status != 0 || got < 0 || !picture->length)
        fail("gnuplot failed; --script shows what it was given");
}
