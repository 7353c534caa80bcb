#include "lab/sweep/worker_pool.h"
#include "lab/mpi/ranks.h"
#include "lab/sweep/worker.h"
#include <dlfcn.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    NAP_MS = 2
};

/* The first byte of each message between ranks. A goodbye is answered with one. */
typedef enum {
    NOTE_MAP,
    NOTE_JOB,
    NOTE_RESULT,
    NOTE_GOODBYE,
} Note;

typedef struct {
    int rank;
    int64_t run; /* 0 while it is idle. */
    Worker worker;
} Hand;

struct WorkerPool {
    const Ranks *ranks; /* NULL without MPI. */
    int rank;
    VEC(Hand) hands; /* Under MPI, by rank. */
    const Text *map;
};

static const Ranks *load_module(Error *error)
{
    char program[PATH_MAX] = "";
    const char *slash =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
    int folder = slash ? (int)(slash + 1 - program) : 0;
    /* It lies beside the program in a build, and apart from it once installed. */
    char *path = text_format("%.*sborough-mpi.so", folder, program);
    if (access(path, F_OK) != 0) {
        free(path);
        path = text_format("%.*s../lib/borough/borough-mpi.so", folder, program);
    }
    /* Open MPI's own plugins need its symbols to be global. */
    void *module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    const Ranks *ranks = module ? dlsym(module, "borough_ranks") : NULL;
    if (!ranks)
        error_set(error,
                  "a sweep under MPI needs the package borough-mpi, or borough-mpi.so from a "
                  "build with libopenmpi-dev: %s",
                  dlerror());
    free(path);
    return ranks;
}

WorkerPool *worker_pool_join(int jobs, Error *error)
{
    bool launched = getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK");
    const Ranks *ranks = launched ? load_module(error) : NULL;
    if (launched && !ranks)
        return NULL;
    WorkerPool *workers = memory_new(1, sizeof *workers);
    workers->ranks = ranks;
    if (ranks)
        ranks->start(&workers->rank, &jobs);
    for (int i = 0; i < jobs && workers->rank == 0; i++)
        vec_push(&workers->hands, (Hand){.rank = ranks ? i : 0});
    return workers;
}

bool worker_pool_leads(const WorkerPool *workers)
{
    return workers->rank == 0;
}

static void post(const WorkerPool *workers, int rank, Note note, const char *bytes, size_t size)
{
    char *message = memory_new(size + 1, 1);
    *message = (char)note;
    if (size)
        memcpy(message + 1, bytes, size);
    workers->ranks->send(rank, message, size + 1);
    free(message);
}

/* Fills `body`, with a NUL after it, or returns false if nothing has come. */
static bool hear(const WorkerPool *workers, int *rank, Note *note, Text *body)
{
    size_t size;
    char *message = workers->ranks ? workers->ranks->receive(rank, &size) : NULL;
    if (!message)
        return false;
    *note = (Note)*message;
    memmove(message, message + 1, size - 1);
    message[size - 1] = '\0';
    *body = (Text){message, size - 1, size};
    return true;
}

void worker_pool_follow(WorkerPool *workers)
{
    Worker worker = {0};
    Text map = {0};
    for (Note note = NOTE_JOB; note != NOTE_GOODBYE;) {
        int rank;
        Text body = {0};
        char *result = worker_collect(&worker);
        if (result) {
            post(workers, 0, NOTE_RESULT, result, strlen(result));
        } else if (!hear(workers, &rank, &note, &body)) {
            poll(NULL, 0, NAP_MS);
        } else if (note == NOTE_JOB) {
            worker_start(&worker, body.items, &map);
        } else if (note == NOTE_MAP) {
            vec_free(&map);
            map = body;
            body = (Text){0};
        }
        free(result);
        vec_free(&body);
    }
    worker_stop(&worker);
    vec_free(&map);
    post(workers, 0, NOTE_GOODBYE, NULL, 0);
}

void worker_pool_leave(WorkerPool *workers)
{
    size_t awaited = 0;
    FOR_EACH (hand, &workers->hands) {
        worker_stop(&hand->worker);
        if (hand->rank)
            post(workers, hand->rank, NOTE_GOODBYE, NULL, 0);
        awaited += hand->rank != 0;
    }
    /* A rank may be stuck sending a result until it is taken. */
    while (awaited > 0) {
        int rank;
        Note note;
        Text body = {0};
        if (hear(workers, &rank, &note, &body))
            awaited -= note == NOTE_GOODBYE;
        else
            poll(NULL, 0, NAP_MS);
        vec_free(&body);
    }
    if (workers->ranks)
        workers->ranks->finish();
    vec_free(&workers->hands);
    free(workers);
}

void worker_pool_share_map(WorkerPool *workers, const Text *map)
{
    workers->map = map;
    FOR_EACH (hand, &workers->hands) {
        if (hand->rank)
            post(workers, hand->rank, NOTE_MAP, map->items, map->count);
    }
}

static Hand *idle_hand(const WorkerPool *workers)
{
    FOR_EACH (hand, &workers->hands) {
        if (!hand->run)
            return hand;
    }
    return NULL;
}

bool worker_pool_has_room(const WorkerPool *workers)
{
    return idle_hand(workers) != NULL;
}

void worker_pool_give(WorkerPool *workers, int64_t run, const char *job)
{
    Hand *hand = idle_hand(workers);
    hand->run = run;
    if (hand->rank)
        post(workers, hand->rank, NOTE_JOB, job, strlen(job));
    else
        worker_start(&hand->worker, job, workers->map);
}

static char *hand_in(Hand *hand, char *result, int64_t *run)
{
    *run = hand->run;
    hand->run = 0;
    return result;
}

char *worker_pool_take(WorkerPool *workers, int64_t *run)
{
    FOR_EACH (hand, &workers->hands) {
        char *result = worker_collect(&hand->worker);
        if (result)
            return hand_in(hand, result, run);
    }
    int rank;
    Note note;
    Text body;
    if (hear(workers, &rank, &note, &body))
        return hand_in(&workers->hands.items[rank], body.items, run);
    poll(NULL, 0, NAP_MS);
    return NULL;
}
