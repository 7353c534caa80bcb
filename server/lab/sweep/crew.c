#include "lab/sweep/crew.h"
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

struct Crew {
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

Crew *crew_join(int jobs, Error *error)
{
    bool launched = getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK");
    const Ranks *ranks = launched ? load_module(error) : NULL;
    if (launched && !ranks)
        return NULL;
    Crew *crew = memory_new(1, sizeof *crew);
    crew->ranks = ranks;
    if (ranks)
        ranks->start(&crew->rank, &jobs);
    for (int i = 0; i < jobs && crew->rank == 0; i++)
        vec_push(&crew->hands, (Hand){.rank = ranks ? i : 0});
    return crew;
}

bool crew_leads(const Crew *crew)
{
    return crew->rank == 0;
}

static void post(const Crew *crew, int rank, Note note, const char *bytes, size_t size)
{
    char *message = memory_new(size + 1, 1);
    *message = (char)note;
    if (size)
        memcpy(message + 1, bytes, size);
    crew->ranks->send(rank, message, size + 1);
    free(message);
}

/* Fills `body`, with a NUL after it, or returns false if nothing has come. */
static bool hear(const Crew *crew, int *rank, Note *note, Text *body)
{
    size_t size;
    char *message = crew->ranks ? crew->ranks->receive(rank, &size) : NULL;
    if (!message)
        return false;
    *note = (Note)*message;
    memmove(message, message + 1, size - 1);
    message[size - 1] = '\0';
    *body = (Text){message, size - 1, size};
    return true;
}

void crew_follow(Crew *crew)
{
    Worker worker = {0};
    Text map = {0};
    for (Note note = NOTE_JOB; note != NOTE_GOODBYE;) {
        int rank;
        Text body = {0};
        char *result = worker_collect(&worker);
        if (result) {
            post(crew, 0, NOTE_RESULT, result, strlen(result));
        } else if (!hear(crew, &rank, &note, &body)) {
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
    post(crew, 0, NOTE_GOODBYE, NULL, 0);
}

void crew_leave(Crew *crew)
{
    size_t awaited = 0;
    FOR_EACH (hand, &crew->hands) {
        worker_stop(&hand->worker);
        if (hand->rank)
            post(crew, hand->rank, NOTE_GOODBYE, NULL, 0);
        awaited += hand->rank != 0;
    }
    /* A rank may be stuck sending a result until it is taken. */
    while (awaited > 0) {
        int rank;
        Note note;
        Text body = {0};
        if (hear(crew, &rank, &note, &body))
            awaited -= note == NOTE_GOODBYE;
        else
            poll(NULL, 0, NAP_MS);
        vec_free(&body);
    }
    if (crew->ranks)
        crew->ranks->finish();
    vec_free(&crew->hands);
    free(crew);
}

void crew_share_map(Crew *crew, const Text *map)
{
    crew->map = map;
    FOR_EACH (hand, &crew->hands) {
        if (hand->rank)
            post(crew, hand->rank, NOTE_MAP, map->items, map->count);
    }
}

static Hand *idle_hand(const Crew *crew)
{
    FOR_EACH (hand, &crew->hands) {
        if (!hand->run)
            return hand;
    }
    return NULL;
}

bool crew_has_room(const Crew *crew)
{
    return idle_hand(crew) != NULL;
}

void crew_give(Crew *crew, int64_t run, const char *job)
{
    Hand *hand = idle_hand(crew);
    hand->run = run;
    if (hand->rank)
        post(crew, hand->rank, NOTE_JOB, job, strlen(job));
    else
        worker_start(&hand->worker, job, crew->map);
}

static char *hand_in(Hand *hand, char *result, int64_t *run)
{
    *run = hand->run;
    hand->run = 0;
    return result;
}

char *crew_take(Crew *crew, int64_t *run)
{
    FOR_EACH (hand, &crew->hands) {
        char *result = worker_collect(&hand->worker);
        if (result)
            return hand_in(hand, result, run);
    }
    int rank;
    Note note;
    Text body;
    if (hear(crew, &rank, &note, &body))
        return hand_in(&crew->hands.items[rank], body.items, run);
    poll(NULL, 0, NAP_MS);
    return NULL;
}
