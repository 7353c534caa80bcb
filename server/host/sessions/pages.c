/* Answers the pages of net/routes.def, between ticks. */
#include "common/stopwatch.h"
#include "host/access/limits.h"
#include "host/persistence/saving.h"
#include "host/sessions/http_sessions.h"
#include "host/sessions/sessions.h"
#include "inspector/inspector.h"
#include <stdio.h>
#include <string.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"
/* How long pages may keep the next tick waiting. */
#define ANSWERING_S 0.01

typedef struct {
    Server *server;
    World *world;
    Exchange *exchange;
    Arguments query;
    Reader reader;
    bool json;
    Page page;
    Error error;
    bool deferred; /* It is sent once its command is safe. */
} Reply;

static void add_header(Reply *reply, const char *name, const char *value)
{
    reply->exchange->header_name = name;
    text_append(&reply->exchange->header_value, "%s", value);
}

static void send_json(Reply *reply, json_t *data)
{
    char *text = json_dumps(data, JSON_REAL_PRECISION(10) | JSON_ENSURE_ASCII);
    text_append(&reply->exchange->body, "%s\n", text);
    reply->exchange->content_type = "application/json";
    free(text);
    json_decref(data);
}

static void send_page(Reply *reply)
{
    reply->exchange->body = reply->page.html;
    reply->exchange->content_type = "text/html; charset=utf-8";
}

/* Says what reply->error holds. */
static void fail(Reply *reply, unsigned status, const char *title)
{
    reply->exchange->status = status;
    if (reply->json) {
        send_json(reply, json_pack("{sb ss}", "ok", false, "error", reply->error.text));
        return;
    }
    page_message(&reply->page, title, reply->error.text);
    send_page(reply);
}

/* Takes the data; NULL is a 404. */
static void show(Reply *reply, json_t *data, void write(Page *, const json_t *))
{
    if (!data) {
        fail(reply, 404, "Not found");
    } else if (reply->json) {
        send_json(reply, data);
    } else {
        write(&reply->page, data);
        json_decref(data);
        send_page(reply);
    }
}

static bool set_field(Reply *reply, const Table *table, Id id)
{
    Server *server = reply->server;
    const char *field = query_value(reply->query, "field"),
               *value = query_value(reply->query, "value");
    if (!field || !value)
        return error_set(&reply->error, "the form needs a field and a value");
    char number[16], name[PLAYER_NAME_SIZE] = HOST_NAME;
    snprintf(number, sizeof number, "%u", id);
    const PlayerTable *player = &reply->world->player;
    Row row = table_find(&player->rows, reply->reader.credentials.player);
    if (row != NO_ROW)
        text_clean(name, sizeof name, table_text(&player->rows, player->name[row]));

    Argument arguments[] = {
        {"table", table->info->name}, {"id", number}, {"field", field}, {"value", value}};
    Command command;
    Outcome outcome;
    if (!command_parse(&command, "set_field", (Arguments){arguments, COUNT_OF(arguments)},
                       &reply->error) ||
        !saving_has_room(server, &reply->error))
        return false;
    if (!command_run(reply->world, &server->controls, (Player){name, reply->reader.role}, &command,
                     &outcome))
        return error_set(&reply->error, "%s", outcome.error.text);
    vec_push(&server->pending_acks,
             (PendingAck){.exchange = reply->exchange, .entry = saving_record(server)});
    reply->deferred = true;
    return true;
}

static void edit(Reply *reply, const char *eid)
{
    const Table *table;
    Row row;
    /* SameSite does not keep out a page from another port of this machine. Its Origin does. */
    if (reply->reader.role != ROLE_HOST ||
        (reply->reader.by_cookie && !reply->exchange->has_origin)) {
        error_set(&reply->error,
                  "only the host may edit, from the inspector's own pages or with a Bearer token");
        fail(reply, 403, "Not allowed");
        return;
    }
    if (!eid_parse(reply->world, eid, &table, &row, &reply->error)) {
        fail(reply, 404, "Not found");
        return;
    }
    Id id = table->id[row];
    if (set_field(reply, table, id)) {
        send_json(reply, json_pack("{sb sn}", "ok", true, "error"));
        if (!reply->json) {
            reply->exchange->status = 303;
            add_header(reply, "location:", "entity");
            text_append(&reply->exchange->header_value, "?eid=%s:%u&saved=1", table->info->name,
                        id);
        }
    } else if (reply->json) {
        fail(reply, 400, "Not changed");
    } else {
        Error why = reply->error;
        error_context(&why, "Not changed");
        reply->page.notice = why.text;
        reply->page.notice_is_trouble = true;
        reply->exchange->status = 400;
        show(reply, inspect_entity(reply->world, eid, &reply->error), page_entity);
        reply->page.notice = NULL;
    }
}

static void answer_entity(Reply *reply)
{
    const char *eid = query_value(reply->query, "eid");
    if (query_value(reply->query, "saved"))
        reply->page.notice = "Changed, and noted in the command log.";
    if (reply->exchange->post)
        edit(reply, eid ? eid : "");
    else if (eid)
        show(reply, inspect_entity(reply->world, eid, &reply->error), page_entity);
    else
        show(reply, inspect_entities(reply->world, reply->query, &reply->error), page_entities);
}

static void answer_component(Reply *reply)
{
    show(reply, inspect_components(reply->world), page_components);
}

static void answer_system(Reply *reply)
{
    show(reply, inspect_systems(reply->world, reply->server->runner.sim), page_systems);
}

static void answer_login(Reply *reply)
{
    add_header(reply, "set-cookie:", "");
    reader_cookie(reply->server, &reply->reader, &reply->exchange->header_value);
    send_json(reply,
              json_pack("{sb ss}", "ok", true, "role", enum_role.values[reply->reader.role]));
}

static void answer_metrics(Reply *reply)
{
    reply->exchange->content_type = "text/plain; version=0.0.4; charset=utf-8";
    metrics_write(reply->server, &reply->exchange->body);
}

static void answer_health(Reply *reply)
{
    const char *warning = saving_warning(reply->server);
    reply->exchange->status = *warning ? 503 : 200;
    text_append(&reply->exchange->body, "%s\n", *warning ? warning : "ok");
}

static void answer_stylesheet(Reply *reply)
{
    reply->exchange->content_type = "text/css; charset=utf-8";
    text_append(&reply->exchange->body, "%s", inspector_css);
}

static void answer_missing(Reply *reply)
{
    error_set(&reply->error, "There is no page at %.200s.", reply->exchange->path);
    fail(reply, 404, "Not found");
}

static const struct {
    void (*answer)(Reply *);
    enum {
        ANYONE,
        PLAYERS
    } audience;
} pages[] = {
#define CLIENT(path)
#define PAGE(name, path, methods, audience) [PAGE_##name] = {answer_##name, audience},
#include "net/routes.def"
    [PAGE_MISSING] = {answer_missing, ANYONE},
};

static bool admit(Reply *reply)
{
    if (!reader_identify(reply->server, reply->exchange, &reply->reader, &reply->error)) {
        add_header(reply, "www-authenticate:", "Bearer");
        fail(reply, 401, "This page is for the town's players");
        return false;
    }
    TokenTable *token = &reply->world->token;
    double *owed_s = &token->pages_owed_s[table_row(&token->rows, reply->reader.credentials.link)];
    if (reply->reader.role != ROLE_HOST && !limit_allows(LIMIT_PAGES, owed_s, &reply->error)) {
        fail(reply, 429, "Too fast");
        return false;
    }
    reply->page.town_name = reply->server->town_name;
    reply->page.may_edit = reply->reader.role == ROLE_HOST;
    return true;
}

static void answer(Server *server, Exchange *exchange)
{
    Reply reply = {server,
                   server->town->world,
                   exchange,
                   {exchange->arguments.items, exchange->arguments.count},
                   .page.town_name = "Borough"};
    const char *format = query_value(reply.query, "format");
    reply.json = format ? strcmp(format, "json") == 0 : exchange->accepts_json;
    exchange->status = 200;
    exchange->content_type = PLAIN_TEXT;
    if (pages[exchange->page].audience == ANYONE || admit(&reply))
        pages[exchange->page].answer(&reply);
    if (!reply.deferred)
        net_respond(server->net, exchange);
}

double pages_answer(Server *server)
{
    double until_s = stopwatch_s() + ANSWERING_S;
    for (Exchange *exchange; (exchange = net_take_exchange(server->net));) {
        answer(server, exchange);
        if (stopwatch_s() > until_s)
            return until_s;
    }
    return INFINITY;
}
