#include "host/child.h"
#include "common/stopwatch.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NICENESS = 10, /* A tenth of a contested core. At 19, a busy machine would never answer. */
    LOOK_EVERY_MS = 50,
    READ_BYTES = 65536,
};

/* Returns 0 or an errno. Unlike fork, this costs a large server nothing. */
static int spawn(const Child *child, int output, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int failure =
        posix_spawn(pid, "/proc/self/exe", &actions, &attributes, child->arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!failure)
        setpriority(PRIO_PROCESS, (id_t)*pid, NICENESS);
    return failure;
}

static bool collect(const Child *child, int source, Text *output, Error *error)
{
    for (double deadline_s = stopwatch_s() + child->seconds;;) {
        if (*child->unwanted || stopwatch_s() > deadline_s)
            return error_set(error, "it was stopped after %.0f s", child->seconds);
        if (output->count > child->output_bytes)
            return error_set(error, "its result is too large");
        if (poll(&(struct pollfd){source, POLLIN, 0}, 1, LOOK_EVERY_MS) <= 0)
            continue;
        vec_reserve(output, output->count + READ_BYTES);
        ssize_t size = read(source, output->items + output->count, READ_BYTES);
        if (size <= 0)
            return true;
        output->count += (size_t)size;
    }
}

bool child_run(const Child *child, Text *output, Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "the server cannot start a process: %s", strerror(errno));
    pid_t pid;
    int failure = spawn(child, ends[1], &pid);
    close(ends[1]);
    bool ok = failure ? error_set(error, "the server cannot start a process: %s", strerror(failure))
                      : collect(child, ends[0], output, error);
    close(ends[0]);
    if (!failure) {
        kill(pid, SIGKILL);
        waitpid(pid, NULL, 0);
    }
    return ok;
}
