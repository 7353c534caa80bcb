#include "host/sessions/child.h"
#include "common/stopwatch.h"
#include "run/subprocess.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    NICENESS = 10, /* A tenth of a contested core. At 19, a busy machine would never answer. */
    LOOK_EVERY_MS = 50,
    READ_BYTES = 65536,
};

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
    int failure = subprocess_start(child->arguments, -1, ends[1], &pid);
    close(ends[1]);
    if (!failure)
        setpriority(PRIO_PROCESS, (id_t)pid, NICENESS);
    bool ok = failure ? error_set(error, "the server cannot start a process: %s", strerror(failure))
                      : collect(child, ends[0], output, error);
    close(ends[0]);
    if (!failure)
        subprocess_end(pid);
    return ok;
}
