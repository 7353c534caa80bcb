#include "host/study.h"
#include "common/stopwatch.h"
#include "host/child.h"
#include "lab/json_each.h"
#include "lab/sql/console.h"
#include "lab/sql/tabulate.h"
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

void study_encode_table(Bytes *out, int64_t request, const json_t *table)
{
    char *columns = json_dumps(json_object_get(table, "columns"), JSON_COMPACT);
    char *rows = json_dumps(json_object_get(table, "rows"), JSON_COMPACT | JSON_REAL_PRECISION(15));
    TableMessage message = {request,
                            json_int_at(table, "tick"),
                            columns,
                            rows,
                            json_is_true(json_object_get(table, "more")),
                            SUBJECT_NONE,
                            json_int_at(table, "days")};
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
        study_encode_table(&study->table, study->request, answer);
        size_t columns = json_array_size(json_object_get(answer, "columns"));
        if (study->kind == COMMAND_what_if)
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
    Child child = {study->arguments.items,
                   (study->kind == COMMAND_sql ? CONSOLE_SECONDS : WHAT_IF_SECONDS) * GRACE,
                   OUTPUT_MAX_BYTES, &study->unwanted};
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

void study_free(Study *study)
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

const char *study_sketch(const Command *command)
{
    return command->kind == COMMAND_what_if        ? command->as.what_if.sketch
           : command->kind == COMMAND_check_sketch ? command->as.check_sketch.sketch
                                                   : NULL;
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
        vec_push(&study->arguments, command->kind == COMMAND_what_if
                                        ? text_format("--days=%d", (int)command->as.what_if.days)
                                        : text_format("--check"));
        vec_push(&study->arguments, text_format("--name=%s", study->session->name));
        if (study->session->role != ROLE_HOST)
            vec_push(&study->arguments, text_format("--steward"));
    }
    study->save = text_format("%s%s", *save == '/' ? "" : "./", save);
    vec_push(&study->arguments, text_format("--"));
    vec_push(&study->arguments, study->save);
    vec_push(&study->arguments,
             text_format("%s", is_query ? command->as.sql.query : study_sketch(command)));
    vec_push(&study->arguments, NULL);
}

Study *study_new(const Server *server, Session *session, int64_t request, const Command *command)
{
    Study *study = memory_new(1, sizeof *study);
    *study = (Study){command->kind, session,       session->credentials.player,
                     request,       stopwatch_s(), .wake = server->wake};
    list_arguments(study, command, save_path(server->town->save));
    return study;
}

void study_start(Study *study)
{
    study->started = pthread_create(&study->thread, NULL, work, study) == 0;
    if (!study->started) {
        text_append(&study->words, "the server cannot start a thread");
        study->finished = true;
    }
}
