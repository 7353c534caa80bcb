#include "host/sessions/query_job.h"
#include "common/json_each.h"
#include "common/stopwatch.h"
#include "host/sessions/child.h"
#include "host/sessions/motion_forecasts.h"
#include "sql/console.h"
#include "sql/effect_table.h"
#include "sql/tabulate.h"
#include <string.h>
#include <sys/eventfd.h>

/* The child keeps its own time. It is killed if it takes this many times as long. */
#define GRACE 1.3

enum {
    WHAT_IF_SECONDS = 90,
    TEXT_ROWS = 200,
    TEXT_MAX_BYTES = 256 * 1024,
    OUTPUT_MAX_BYTES = (8 * CONSOLE_RESULT_MB) << 20, /* JSON may take six bytes for one. */
};

void query_job_encode_table(Bytes *out, int64_t request, const json_t *table)
{
    char *columns = json_dumps(json_object_get(table, "columns"), JSON_COMPACT);
    char *rows = json_dumps(json_object_get(table, "rows"), JSON_COMPACT | JSON_REAL_PRECISION(15));
    char *volumes =
        json_dumps(json_object_get(table, "volumes"), JSON_COMPACT | JSON_REAL_PRECISION(15));
    TableMessage message = {request,
                            json_int_at(table, "tick"),
                            columns,
                            rows,
                            json_is_true(json_object_get(table, "more")),
                            SUBJECT_NONE,
                            json_int_at(table, "days"),
                            json_int_at(table, "runs"),
                            volumes ? volumes : "[]"};
    if (!enum_parse(&enum_subject, json_text_at(table, "paints"), &message.paints, &(Error){""}))
        message.paints = SUBJECT_NONE;
    encode_message(out, &(Message){MESSAGE_table, .as.table = message});
    free(volumes);
    free(rows);
    free(columns);
}

static void take_answer(QueryJob *job, const json_t *answer)
{
    const char *refusal = json_text_at(answer, "error");
    if (json_is_true(json_object_get(answer, "ok"))) {
        query_job_encode_table(&job->table, job->request, answer);
        size_t columns = json_array_size(json_object_get(answer, "columns"));
        if (job->motion)
            motion_forecast_word(&job->words, answer);
        else if (job->kind == COMMAND_what_if)
            effect_table_text(&job->words, answer, "without", "with");
        else
            tabulate_text(&job->words, answer, TEXT_ROWS);
        if (job->words.count > TEXT_MAX_BYTES) {
            job->words.count = 0;
            text_append(&job->words, "%zu columns are too many to show as text", columns);
        }
    } else if (strstr(refusal, job->save)) {
        /* Where the host keeps their files is their own business. */
        text_append(&job->words, "the server cannot read its save just now");
    } else {
        text_append(&job->words, "%s", *refusal ? refusal : "it ended without an answer");
    }
}

static void *work(void *context)
{
    QueryJob *job = context;
    Child child = {job->arguments.items,
                   (job->kind == COMMAND_sql ? CONSOLE_SECONDS : WHAT_IF_SECONDS) * GRACE,
                   OUTPUT_MAX_BYTES, &job->unwanted};
    Text output = {0};
    Error error;
    if (child_run(&child, &output, &error)) {
        json_t *answer = json_loadb(output.items, output.count, 0, NULL);
        take_answer(job, answer);
        json_decref(answer);
    } else {
        text_append(&job->words, "%s", error.text);
    }
    vec_free(&output);
    job->finished = true;
    eventfd_write(job->wake, 1);
    return NULL;
}

void query_job_free(QueryJob *job)
{
    job->unwanted = true;
    if (job->started)
        pthread_join(job->thread, NULL);
    strings_free(&job->arguments);
    vec_free(&job->table);
    vec_free(&job->words);
    free(job);
}

const char *query_job_sketch(const Command *command)
{
    return command->kind == COMMAND_what_if        ? command->as.what_if.sketch
           : command->kind == COMMAND_check_sketch ? command->as.check_sketch.sketch
                                                   : NULL;
}

static void list_arguments(QueryJob *job, const Command *command, const char *save)
{
    bool is_query = command->kind == COMMAND_sql;
    vec_push(&job->arguments, text_format("borough"));
    vec_push(&job->arguments, text_format("%s", is_query ? "sql" : "what-if"));
    vec_push(&job->arguments, text_format("--json"));
    vec_push(&job->arguments,
             text_format("--seconds=%d", is_query ? CONSOLE_SECONDS : WHAT_IF_SECONDS));
    if (is_query) {
        vec_push(&job->arguments, text_format("--rows=%d", CONSOLE_ROWS));
        vec_push(&job->arguments, text_format("--result-mb=%d", CONSOLE_RESULT_MB));
    } else {
        vec_push(&job->arguments, text_format("--threads=1"));
        vec_push(&job->arguments, command->kind == COMMAND_what_if
                                      ? text_format("--days=%d", (int)command->as.what_if.days)
                                      : text_format("--check"));
        if (job->session)
            vec_push(&job->arguments, text_format("--name=%s", job->session->name));
        if (job->session && job->session->role != ROLE_HOST)
            vec_push(&job->arguments, text_format("--steward"));
    }
    job->save = text_format("%s%s", *save == '/' ? "" : "./", save);
    vec_push(&job->arguments, text_format("--"));
    vec_push(&job->arguments, job->save);
    vec_push(&job->arguments,
             text_format("%s", is_query ? command->as.sql.query : query_job_sketch(command)));
    vec_push(&job->arguments, NULL);
}

QueryJob *query_job_new(const Server *server, Session *session, int64_t request,
                        const Command *command)
{
    QueryJob *job = memory_new(1, sizeof *job);
    *job = (QueryJob){command->kind,
                      session,
                      session ? session->credentials.player : 0,
                      .request = request,
                      .asked_s = stopwatch_s(),
                      .wake = server->wake};
    list_arguments(job, command, save_path(server->town->save));
    return job;
}

void query_job_start(QueryJob *job)
{
    job->started = pthread_create(&job->thread, NULL, work, job) == 0;
    if (!job->started) {
        text_append(&job->words, "the server cannot start a thread");
        job->finished = true;
    }
}
