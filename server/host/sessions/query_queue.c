/* Queries and what-ifs wait in a queue each, and one of each is worked on at a time. Checking a
 * sketch is quick, so it waits with the queries. */
#include "game/briefing.h"
#include "host/sessions/motion_forecasts.h"
#include "host/sessions/query_job.h"
#include "host/sessions/sessions.h"
#include "lab/time/sketch.h"
#include "sql/console.h"
#include "sql/tabulate.h"

typedef struct {
    const char *what;
    size_t each, all; /* How many may wait: of one player's, and of everyone's. */
} Queue;

static const Queue queries = {"queries", 4, 32};
static const Queue what_ifs = {"what-ifs", 2, 6};

static bool has_room(const Server *server, bool is_what_if, Id player, Error *error)
{
    const Queue *queue = is_what_if ? &what_ifs : &queries;
    size_t own = 0, all = 0;
    FOR_EACH (job, &server->query_jobs) {
        bool counts = ((*job)->kind == COMMAND_what_if) == is_what_if && (*job)->session;
        all += counts;
        own += counts && (*job)->player == player;
    }
    if (own >= queue->each)
        return error_set(error, "you already have %zu %s waiting", own, queue->what);
    return all < queue->all ||
           error_set(error, "the server already has %zu %s waiting; try again", all, queue->what);
}

static bool answer_at_once(Server *server, Session *session, int64_t request, CommandKind kind,
                           Error *error)
{
    const World *world = server->town->world;
    Text words = {0};
    if (kind == COMMAND_sql_examples) {
        json_t *examples = console_examples();
        Bytes table = {0};
        query_job_encode_table(&table, request, examples);
        net_send(server->net, session->connection, &table);
        vec_free(&table);
        tabulate_examples(&words, examples);
        json_decref(examples);
    } else if (world->scenario.rows.count) {
        briefing_write(&words, world);
    } else {
        return error_set(error, "the town has no scenario");
    }
    session_reply(server, session, request, true, words.items);
    vec_free(&words);
    return true;
}

static bool is_well_formed(const char *text, Error *error)
{
    Sketch sketch;
    bool ok = sketch_parse(&sketch, text, error);
    vec_free(&sketch);
    return ok;
}

bool query_queue_ask(Server *server, Session *session, const CommandMessage *message,
                     const Command *command, Error *error)
{
    const char *sketch = query_job_sketch(command);
    if (!sketch && command->kind != COMMAND_sql)
        return answer_at_once(server, session, message->id, command->kind, error);
    if (!has_room(server, command->kind == COMMAND_what_if, session->credentials.player, error) ||
        (sketch && !is_well_formed(sketch, error)))
        return false;
    if (message->preview) {
        session_reply(server, session, message->id, true, "");
        return true;
    }
    vec_push(&server->query_jobs, query_job_new(server, session, message->id, command));
    return true;
}

/* A sketch is tried on a snapshot that holds what its sender saw. */
static void start(Server *server, QueryJob *job)
{
    bool is_stale =
        server->saved_s < job->asked_s && (server->changed || server->disk.snapshot_busy);
    if (job->kind != COMMAND_sql && is_stale && !*server->snapshot_error.text) {
        server->controls.save_wanted |= server->snapshot_began_s < job->asked_s;
        return;
    }
    query_job_start(job);
}

/* A large table behind a frame would count as a backlog, so it waits for a quiet socket. */
static bool deliver(Server *server, QueryJob *job)
{
    Session *session = job->session;
    if (job->motion && !job->finished)
        return false;
    if (job->motion)
        motion_forecast_keep(server, job->motion, job->table.count > 0, job->words.items);
    if (!session)
        return !job->started || job->finished;
    if (!job->finished || !net_is_idle(session->connection))
        return false;
    bool ok = job->table.count > 0;
    if (ok)
        net_send(server->net, session->connection, &job->table);
    session_reply(server, session, job->request, ok, job->words.items);
    return true;
}

void query_queue_advance(Server *server)
{
    motion_forecasts_advance(server);
    bool taken[2] = {false, false};
    size_t kept = 0;
    FOR_EACH (each, &server->query_jobs) {
        QueryJob *job = *each;
        if (deliver(server, job)) {
            query_job_free(job);
            continue;
        }
        server->query_jobs.items[kept++] = job;
        bool *queue_is_taken = &taken[job->kind == COMMAND_what_if];
        if (job->finished || *queue_is_taken)
            continue;
        *queue_is_taken = true;
        if (!job->started)
            start(server, job);
    }
    server->query_jobs.count = kept;
}

void query_queue_forget(Server *server, const Session *session)
{
    FOR_EACH (job, &server->query_jobs) {
        if ((*job)->session != session)
            continue;
        (*job)->session = NULL;
        (*job)->unwanted = true;
    }
}

void query_queue_end(Server *server)
{
    FOR_EACH (job, &server->query_jobs)
        query_job_free(*job);
    vec_free(&server->query_jobs);
    motion_forecasts_free(server);
}
