#include "client/terminal/send.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/net/session.h"
#include "common/secrecy.h"
#include "common/stopwatch.h"
#include <jansson.h>
#include <string.h>

/* Long enough to save a large town. A dead server is noticed sooner, by its missing pongs. */
#define RESULT_TIMEOUT_S 120.0

static bool is_plain(const char *text)
{
    size_t size = strlen(text) + 1;
    char *clean = memory_new(size, 1);
    text_clean(clean, size, text);
    size_t same = 0;
    while (same < size && (clean[same] == text[same] || text[same] == '\n'))
        same++;
    free(clean);
    return same == size;
}

static void print_result(const char *error, const char *summary, const TableMessage *table)
{
    json_t *result = json_pack("{sb ss? ss}", "ok", !error, "error", error, "summary", summary);
    if (table) {
        json_object_set_new(result, "columns", json_loads(table->columns, JSON_ALLOW_NUL, NULL));
        json_object_set_new(result, "rows", json_loads(table->rows, JSON_ALLOW_NUL, NULL));
        json_object_set_new(result, "more", json_boolean(table->more));
    }
    if (table && table->runs) {
        json_object_set_new(result, "days", json_integer(table->days));
        json_object_set_new(result, "runs", json_integer(table->runs));
        json_object_set_new(result, "volumes", json_loads(table->volumes, 0, NULL));
    }
    /* JSON escapes the common control characters, but not all that a terminal obeys. */
    json_dumpf(result, stdout, is_plain(summary) && !table ? 0 : JSON_ENSURE_ASCII);
    putchar('\n');
    json_decref(result);
}

void send_print_failure(const Error *error)
{
    print_result(error->text, "", NULL);
}

static const ResultMessage *await_result(Session *session, Error *error)
{
    double deadline_s = stopwatch_s() + RESULT_TIMEOUT_S;
    while (session->state != SESSION_REFUSED && !interrupted() && stopwatch_s() < deadline_s) {
        Event event = session_next(session);
        if (event.kind == EVENT_RESULT)
            return event.result;
        if (event.kind == EVENT_NONE)
            session_wait(session, RESULT_TIMEOUT_S);
    }
    const char *cause = interrupted() ? "interrupted" : "timed out";
    error_set(error, "no answer came, so the command may or may not have been applied: %s",
              session->state != SESSION_REFUSED ? cause : session->trouble.text);
    return NULL;
}

bool send_command(const Link *link, const Options *options, Error *error)
{
    /* Text that is too long or not UTF-8 would only get the connection closed. */
    Command command;
    Session session;
    if (!command_parse(&command, options->command, options->arguments, error) ||
        (command_has(&command, CMD_MAKES_LINK) && !secrecy_guard_output(error)) ||
        !session_open(&session, link, options->name, error))
        return false;

    session_command(&session, options->command, options->arguments, options->preview);
    const ResultMessage *result = await_result(&session, error);
    bool ok = result && (result->ok || error_set(error, "%s", result->error));
    if (ok)
        print_result(NULL, result->summary, session_table(&session, result));
    session_close(&session);
    return ok;
}
