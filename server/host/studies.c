/* Queries and what-ifs. Each waits its turn in a queue, and is then worked out from the save by
 * `borough sql` or `borough what-if`, under a thread that also prepares the answer. */
#include "common/stopwatch.h"
#include "host/child.h"
#include "host/state.h"
#include "lab/json_each.h"
#include "lab/scenario/briefing.h"
#include "lab/sql/console.h"
#include "lab/sql/tabulate.h"
#include "lab/time/what_if.h"
#include <pthread.h>
#include <string.h>
#include <sys/eventfd.h>

enum {
    WHAT_IF_SECONDS = 90,
    TEXT_ROWS = 200,
    TEXT_MAX_BYTES = 256 * 1024,
    OUTPUT_MAX_BYTES = (8 * CONSOLE_RESULT_MB) << 20, /* JSON may take six bytes for one. */
};

typedef struct {
    const char *what;
    size_t each, all;
    double seconds; /* A little more than the child gives itself. */
} Queue;

static const Queue queries = {"queries", 4, 32, CONSOLE_SECONDS + 2};
static const Queue what_ifs = {"what-ifs", 2, 6, WHAT_IF_SECONDS + 20};

struct Study {
    const Queue *queue;
    Session *session; /* NULL once it has gone. */
    Id player;
    int64_t request;
    double asked_s;
    VEC(char *) arguments;
    char *save;
    int wake;
    bool started;
    pthread_t thread;
    atomic_bool unwanted, finished;

    Bytes table; /* These are the thread's until it has finished. Empty after a failure. */
    Text words;
};

bool is_study(const Command *command)
{
    switch (command->kind) {
#define COMMAND(name, ...) case COMMAND_##name:
#include "protocol/commands/lab.def"
#undef COMMAND
        return true;
    default:
        return false;
    }
}

static void encode_table(Bytes *out, int64_t request, const json_t *table)
{
    char *columns = json_dumps(json_object_get(table, "columns"), JSON_COMPACT);
    char *rows = json_dumps(json_object_get(table, "rows"), JSON_COMPACT | JSON_REAL_PRECISION(15));
    TableMessage message = {request,
                            json_int_at(table, "tick"),
                            columns,
                            rows,
                            json_is_true(json_object_get(table, "more")),
                            SUBJECT_NONE};
    if (!enum_parse(&enum_subject, json_text_at(table, "paints"), &message.paints, &(Error){""}))
        message.paints = SUBJECT_NONE;
    encode_message(out, &(Message){MESSAGE_table, .as.table = message});
    free(rows);
    free(columns);
}

static void take_answer(Study *study, const json_t *answer)
{
    const char *refusal = json_text_at(answer, "error");
    if (json_is_true(json_object_get(answer, "ok"))) {
        encode_table(&study->table, study->request, answer);
        size_t columns = json_array_size(json_object_get(answer, "columns"));
        if (study->queue == &what_ifs)
            tabulate_what_if(&study->words, answer);
        else
            tabulate_text(&study->words, answer, TEXT_ROWS);
        if (study->words.count > TEXT_MAX_BYTES) {
            study->words.count = 0;
            text_append(&study->words, "%zu columns are too many to show as text", columns);
        }
    } else if (strstr(refusal, study->save)) {
        /* Where the host keeps their files is their own business. */
        text_append(&study->words, "the server cannot read its save just now");
    } else {
        text_append(&study->words, "%s", *refusal ? refusal : "it ended without an answer");
    }
}

static void *work(void *context)
{
    Study *study = context;
    Child child = {study->arguments.items, study->queue->seconds, OUTPUT_MAX_BYTES,
                   &study->unwanted};
    Text output = {0};
    Error error;
    if (child_run(&child, &output, &error)) {
        json_t *answer = json_loadb(output.items, output.count, 0, NULL);
        take_answer(study, answer);
        json_decref(answer);
    } else {
        text_append(&study->words, "%s", error.text);
    }
    vec_free(&output);
    study->finished = true;
    eventfd_write(study->wake, 1);
    return NULL;
}

static void study_free(Study *study)
{
    study->unwanted = true;
    if (study->started)
        pthread_join(study->thread, NULL);
    FOR_EACH (argument, &study->arguments)
        free(*argument);
    vec_free(&study->arguments);
    vec_free(&study->table);
    vec_free(&study->words);
    free(study);
}

static void list_arguments(Study *study, const Command *command, const char *save)
{
    bool is_query = command->kind == COMMAND_sql;
    vec_push(&study->arguments, text_format("borough"));
    vec_push(&study->arguments, text_format("%s", is_query ? "sql" : "what-if"));
    vec_push(&study->arguments, text_format("--json"));
    vec_push(&study->arguments,
             text_format("--seconds=%d", is_query ? CONSOLE_SECONDS : WHAT_IF_SECONDS));
    if (is_query) {
        vec_push(&study->arguments, text_format("--rows=%d", CONSOLE_ROWS));
        vec_push(&study->arguments, text_format("--result-mb=%d", CONSOLE_RESULT_MB));
    } else {
        vec_push(&study->arguments, text_format("--threads=1"));
        vec_push(&study->arguments, text_format("--days=%d", (int)command->as.what_if.days));
        vec_push(&study->arguments, text_format("--name=%s", study->session->name));
        if (study->session->role != ROLE_HOST)
            vec_push(&study->arguments, text_format("--steward"));
    }
    study->save = text_format("%s%s", *save == '/' ? "" : "./", save);
    vec_push(&study->arguments, text_format("--"));
    vec_push(&study->arguments, study->save);
    vec_push(&study->arguments,
             text_format("%s", is_query ? command->as.sql.query : command->as.what_if.sketch));
    vec_push(&study->arguments, NULL);
}

static bool has_room(const Server *server, const Queue *queue, Id player, Error *error)
{
    size_t own = 0, all = 0;
    FOR_EACH (study, &server->studies) {
        bool counts = (*study)->queue == queue && (*study)->session;
        all += counts;
        own += counts && (*study)->player == player;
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
        encode_table(&table, request, examples);
        net_send(server->net, session->connection, &table);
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

bool studies_ask(Server *server, Session *session, const CommandMessage *message,
                 const Command *command, Error *error)
{
    bool is_what_if = command->kind == COMMAND_what_if;
    if (!is_what_if && command->kind != COMMAND_sql)
        return answer_at_once(server, session, message->id, command->kind, error);
    const Queue *queue = is_what_if ? &what_ifs : &queries;
    if (!has_room(server, queue, session->credentials.player, error) ||
        (is_what_if && !sketch_check(command->as.what_if.sketch, error)))
        return false;
    if (message->preview) {
        session_reply(server, session, message->id, true, "");
        return true;
    }
    Study *study = memory_new(1, sizeof *study);
    *study = (Study){queue,       session,       session->credentials.player,
                     message->id, stopwatch_s(), .wake = server->wake};
    list_arguments(study, command, save_path(server->town->save));
    vec_push(&server->studies, study);
    return true;
}

/* A what-if starts from a snapshot that holds what its sender saw. */
static void start(Server *server, Study *study)
{
    bool is_stale =
        server->saved_s < study->asked_s && (server->changed || server->disk.snapshot_busy);
    if (study->queue == &what_ifs && is_stale && !*server->snapshot_error.text) {
        server->controls.save_wanted |= server->snapshot_began_s < study->asked_s;
        return;
    }
    study->started = pthread_create(&study->thread, NULL, work, study) == 0;
    if (!study->started) {
        text_append(&study->words, "the server cannot start a thread");
        study->finished = true;
    }
}

/* A large table behind a frame would count as a backlog, so it waits for a quiet socket. */
static bool deliver(Server *server, Study *study)
{
    Session *session = study->session;
    if (!session)
        return !study->started || study->finished;
    if (!study->finished || !net_is_idle(server->net, session->connection))
        return false;
    bool ok = study->table.count > 0;
    if (ok)
        net_send(server->net, session->connection, &study->table);
    session_reply(server, session, study->request, ok, study->words.items);
    return true;
}

void studies_advance(Server *server)
{
    bool taken[2] = {false, false};
    size_t kept = 0;
    FOR_EACH (each, &server->studies) {
        Study *study = *each;
        if (deliver(server, study)) {
            study_free(study);
            continue;
        }
        server->studies.items[kept++] = study;
        bool *queue_is_taken = &taken[study->queue == &what_ifs];
        if (study->finished || *queue_is_taken)
            continue;
        *queue_is_taken = true;
        if (!study->started)
            start(server, study);
    }
    server->studies.count = kept;
}

void studies_forget(Server *server, const Session *session)
{
    FOR_EACH (study, &server->studies) {
        if ((*study)->session != session)
            continue;
        (*study)->session = NULL;
        (*study)->unwanted = true;
    }
}

void studies_end(Server *server)
{
    FOR_EACH (study, &server->studies)
        study_free(*study);
    vec_free(&server->studies);
}
