#include "lab/sweep/worker.h"
#include "common/error.h"
#include "lab/sweep/trial.h"
#include "run/subprocess.h"
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_BYTES = 65536
};

/* It ends by _exit, which leaves the parent's database and MPI alone. */
static void work(pid_t parent, int out, const char *job, const Text *map)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    _exit(dprintf(out, "%s", trial_run(job, map)) < 0);
}

void worker_start(Worker *worker, const char *job, const Text *map)
{
    int ends[2] = {-1, -1};
    pid_t parent = getpid(), pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid == 0)
        work(parent, ends[1], job, map);
    if (ends[1] >= 0)
        close(ends[1]);
    *worker = (Worker){.busy = true, .pid = pid, .pipe = ends[0]};
}

/* Returns whether the pipe has ended. */
static bool drain(Worker *worker)
{
    Text *output = &worker->output;
    while (poll(&(struct pollfd){worker->pipe, POLLIN, 0}, 1, 0) > 0) {
        vec_reserve(output, output->count + READ_BYTES);
        ssize_t size = read(worker->pipe, output->items + output->count, READ_BYTES);
        if (size <= 0)
            return true;
        output->count += (size_t)size;
    }
    return false;
}

static void release(Worker *worker)
{
    if (worker->pipe >= 0)
        close(worker->pipe);
    vec_free(&worker->output);
    *worker = (Worker){0};
}

char *worker_collect(Worker *worker)
{
    if (!worker->busy || (worker->pid > 0 && !drain(worker)))
        return NULL;
    Error error = {""};
    int status = 0;
    if (worker->pid < 0 || waitpid(worker->pid, &status, 0) < 0)
        error_set(&error, "its process could not be started");
    else if (WIFSIGNALED(status))
        error_set(&error, "its process died: %s", strsignal(WTERMSIG(status)));
    else if (status != 0 || worker->output.count == 0)
        error_set(&error, "its process ended with status %d", WEXITSTATUS(status));
    char *result = *error.text
                       ? trial_failure(error.text)
                       : text_format("%.*s", (int)worker->output.count, worker->output.items);
    release(worker);
    return result;
}

void worker_stop(Worker *worker)
{
    if (!worker->busy)
        return;
    if (worker->pid > 0)
        subprocess_end(worker->pid);
    release(worker);
}
