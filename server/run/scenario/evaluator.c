#include "run/scenario/evaluator.h"
#include "common/json_each.h"
#include "run/scenario/exchange.h"
#include "run/subprocess.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Only ticks and logged commands change a town. */
typedef struct {
    int64_t tick;
    Id next_seq;
} Version;

struct Evaluator {
    pid_t pid; /* 0 while there is no process. */
    Exchange exchange;
    Version sent[TABLES];
    bool unconditional; /* Of the question. */
    int failure;        /* The errno of a question that could not be asked. */
};

static const Evaluator idle = {.exchange = {-1, -1}};

Evaluator *evaluator_new(void)
{
    return memory_copy(&idle, sizeof idle);
}

/* Returns the status of the process. */
static int stop(Evaluator *evaluator)
{
    int status = evaluator->pid ? subprocess_end(evaluator->pid) : 0;
    if (evaluator->exchange.socket >= 0)
        close(evaluator->exchange.socket);
    if (evaluator->exchange.file >= 0)
        close(evaluator->exchange.file);
    *evaluator = idle;
    return status;
}

void evaluator_free(Evaluator *evaluator)
{
    stop(evaluator);
    free(evaluator);
}

/* Returns 0 or an errno. */
static int start(Evaluator *evaluator)
{
    int ends[2];
    evaluator->exchange.file = memfd_create("scenario", MFD_CLOEXEC);
    if (evaluator->exchange.file < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
        return errno;
    evaluator->exchange.socket = ends[0];
    int failure = subprocess_start((char *[]){"borough", EVALUATOR_ARGUMENT, NULL}, ends[1],
                                   evaluator->exchange.file, &evaluator->pid);
    close(ends[1]);
    return failure;
}

static bool has_spoken(const Evaluator *evaluator)
{
    return poll(&(struct pollfd){evaluator->exchange.socket, POLLIN, 0}, 1, 0) > 0;
}

void evaluator_ask(Evaluator *evaluator, CueQueries queries)
{
    /* Between questions, only its end is heard. */
    if (has_spoken(evaluator))
        stop(evaluator);
    evaluator->unconditional = !*queries.condition;
    evaluator->failure = evaluator->pid ? 0 : start(evaluator);
    if (!evaluator->failure &&
        !(exchange_write(evaluator->exchange,
                         json_pack("[sss]", queries.gauge, queries.condition, queries.for_each)) &&
          exchange_hand_over(evaluator->exchange)))
        evaluator->failure = errno;
}

static bool send_tables(Evaluator *evaluator, const World *world, const json_t *wanted)
{
    Version now = {world_tick(world), world->command_log.rows.next_id};
    json_t *stale = json_array();
    JSON_EACH (id, wanted) {
        Version *sent = &evaluator->sent[json_integer_value(id)];
        if (sent->tick != now.tick || sent->next_seq != now.next_seq)
            json_array_append(stale, id);
        *sent = now;
    }
    bool ok = exchange_write(evaluator->exchange, json_incref(stale));
    JSON_EACH (id, stale)
        ok = ok && exchange_write_table(evaluator->exchange,
                                        world_table(world, (TableId)json_integer_value(id)));
    json_decref(stale);
    return ok && exchange_hand_over(evaluator->exchange);
}

/* `failure` is an errno, or 0 if the process has gone. */
static json_t *give_up(Evaluator *evaluator, int failure)
{
    bool unconditional = evaluator->unconditional;
    int status = stop(evaluator);
    bool too_slow = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
    Error error;
    if (failure)
        error_set(&error, "the query cannot be given to a process: %s", strerror(failure));
    else if (too_slow)
        error_set(&error, "the query was stopped after %d s", CUE_SECONDS);
    else
        error_set(&error, "the query's process died");
    /* As with any for_each that fails by its own fault, the cue comes about without it. */
    return json_pack("{sb ss}", "holds", too_slow && unconditional, "trouble", error.text);
}

json_t *evaluator_answer(Evaluator *evaluator, const World *world)
{
    if (evaluator->failure)
        return give_up(evaluator, evaluator->failure);
    if (!has_spoken(evaluator))
        return NULL;
    json_t *message = exchange_read(evaluator->exchange);
    if (!json_is_array(message))
        return message ? message : give_up(evaluator, 0);
    int failure = send_tables(evaluator, world, message) ? 0 : errno;
    json_decref(message);
    return failure ? give_up(evaluator, failure) : NULL;
}

int evaluator_socket(const Evaluator *evaluator)
{
    return evaluator->exchange.socket;
}
