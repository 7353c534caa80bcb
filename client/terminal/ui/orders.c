#include "client/terminal/ui/orders.h"
#include "common/stopwatch.h"
#include "protocol/command_line.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NOTICE_S 6.0
/* Prices, funds and the neighbours' work change under a line that does not. */
#define PREVIEW_GOOD_FOR_S 2.0

PageKind orders_page_for(CommandKind kind)
{
    switch (kind) {
    case COMMAND_find:
        return PAGE_FOUND;
    case COMMAND_why:
    case COMMAND_show:
    case COMMAND_scenario:
        return PAGE_ANSWER;
    case COMMAND_chronicle:
        return PAGE_CHRONICLE;
    case COMMAND_away:
        return PAGE_AWAY;
    case COMMAND_sql_examples:
        return PAGE_CONSOLE;
    case COMMAND_sql:
    case COMMAND_what_if:
        return PAGE_TABLE;
    default:
        return command_info(kind)->flags & (CMD_READ_ONLY | CMD_MAKES_LINK) ? PAGE_LISTING
                                                                            : PAGE_NONE;
    }
}

static int64_t give(Orders *orders, Session *session, const char *line)
{
    CommandLine words;
    Command command;
    Error error;
    int64_t id = 0;
    if (command_line_split(&words, line, &error) &&
        command_parse(&command, words.name, words.arguments, &error)) {
        id = session_command(session, words.name, words.arguments, false);
        error_set(&error, "Not sent: there is no connection.");
    }
    orders->given += id != 0;
    if (id)
        vec_push(&orders->awaited, (Awaited){id, command.kind, text_format("%s", line)});
    orders_notify(orders, false, id ? "" : error.text);
    command_line_free(&words);
    return id;
}

int64_t orders_give(Orders *orders, Session *session, const char *format, ...)
{
    char line[WIRE_MAX_CLIENT_BYTES];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    return give(orders, session, line);
}

void orders_give_text(Orders *orders, Session *session, const char *name, const char *key,
                      const char *text)
{
    Text line = {0};
    text_append(&line, "%s", name);
    command_line_append(&line, key, text);
    give(orders, session, line.items);
    vec_free(&line);
}

static Awaited *find_awaited(const Orders *orders, int64_t id)
{
    FOR_EACH (awaited, &orders->awaited) {
        if (awaited->id == id)
            return awaited;
    }
    return NULL;
}

bool orders_await(const Orders *orders, int64_t id)
{
    return find_awaited(orders, id) != NULL;
}

bool orders_await_line(const Orders *orders, const char *line)
{
    FOR_EACH (awaited, &orders->awaited) {
        if (strcmp(awaited->line, line) == 0)
            return true;
    }
    return false;
}

bool orders_await_table(const Orders *orders)
{
    FOR_EACH (awaited, &orders->awaited) {
        if (orders_page_for(awaited->kind) == PAGE_TABLE)
            return true;
    }
    return false;
}

static void forget_preview(Orders *orders)
{
    free(orders->previewed);
    orders->previewed = NULL;
    orders->preview_id = 0;
    orders->preview = (Verdict){0};
    vec_free(&orders->selected);
}

void orders_preview(Orders *orders, Session *session, const char *line)
{
    if (!line || session->state != SESSION_JOINED) {
        forget_preview(orders);
        return;
    }
    bool same = orders->previewed && strcmp(line, orders->previewed) == 0;
    if (orders->preview_id || (same && stopwatch_s() < orders->previewed_s + PREVIEW_GOOD_FOR_S))
        return;
    free(orders->previewed);
    orders->previewed = text_format("%s", line);
    orders->previewed_s = stopwatch_s();
    CommandLine words;
    Command command;
    Error unfinished; /* A line that is still being typed is not yet a mistake. */
    if (command_line_split(&words, line, &unfinished) &&
        command_parse(&command, words.name, words.arguments, &unfinished) &&
        !orders_page_for(command.kind))
        orders->preview_id = session_command(session, words.name, words.arguments, true);
    if (!orders->preview_id) {
        orders->preview = (Verdict){0};
        orders->selected.count = 0;
    }
    command_line_free(&words);
}

static void report(Orders *orders, const Awaited *awaited, const ResultMessage *result,
                   const TableMessage *table, Pane *pane)
{
    const char *words = result->ok ? result->summary : result->error;
    unsigned flags = command_info(awaited->kind)->flags;
    PageKind page = orders_page_for(awaited->kind);
    if (result->ok && (page || strchr(words, '\n'))) {
        pane_open_answer(pane, page ? page : PAGE_LISTING, awaited->line, words);
        if (table)
            pane->page.grid = grid_of_message(table);
        return;
    }
    /* These show for themselves that they went through. */
    if (result->ok && flags & CMD_SPEECH)
        return;
    if (result->ok && awaited->kind == COMMAND_found_company)
        pane_open(pane, business_address(BUSINESS_COMPANY, 0));
    /* The town has changed, so the same line may now get another answer. */
    forget_preview(orders);
    if (result->ok) {
        free(orders->done);
        orders->done = flags & CMD_TAKES_LAND ? text_format("%s", awaited->line) : NULL;
    }
    char *text = text_format("%s%s%s", result->ok ? "Done" : "Refused", *words ? ": " : ".", words);
    orders_notify(orders, result->ok, text);
    free(text);
}

void orders_on_result(Orders *orders, const Session *session, const ResultMessage *result,
                      Pane *pane)
{
    Awaited *awaited = find_awaited(orders, result->id);
    if (awaited) {
        report(orders, awaited, result, session_table(session, result), pane);
        free(awaited->line);
        *awaited = orders->awaited.items[--orders->awaited.count];
    } else if (result->id == orders->preview_id) {
        /* What has just been built is in its own way, which is no fault. */
        bool done =
            orders->done && orders->previewed && strcmp(orders->done, orders->previewed) == 0;
        const char *words = result->ok ? result->summary : done ? "done" : result->error;
        orders->preview_id = 0;
        orders->selected.count = 0;
        FOR_EACH (end, &result->selected)
            vec_push(&orders->selected, *end);
        orders->preview.ok = result->ok || done;
        error_set(&orders->preview.words, "%s", *words ? words : "allowed");
    }
}

void orders_free(Orders *orders)
{
    forget_preview(orders);
    free(orders->done);
    FOR_EACH (awaited, &orders->awaited)
        free(awaited->line);
    vec_free(&orders->awaited);
}

void orders_notify(Orders *orders, bool ok, const char *text)
{
    orders->notice.ok = ok;
    error_set(&orders->notice.words, "%s", text);
    orders->notice_until_s = stopwatch_s() + NOTICE_S;
}
