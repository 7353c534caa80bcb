/* A player's command, from its message to its result. */
#include "command/select.h"
#include "common/log.h"
#include "host/access/hosting.h"
#include "host/access/limits.h"
#include "host/access/link_caps.h"
#include "host/access/named_player.h"
#include "host/access/pending_invites.h"
#include "host/access/quota.h"
#include "host/persistence/saving.h"
#include "host/sessions/motion_forecasts.h"
#include "host/sessions/receipts.h"
#include "host/sessions/sessions.h"
#include "host/sessions/sketch_building.h"
#include "view/consequences.h"
#include "view/questions.h"

typedef struct {
    Server *server;
    Session *session;
    int64_t id;
    bool preview;
    Command command;
    Token stand_in; /* For the token of a new link. */
    Text summary;
    Error error;
    PointList selected; /* By a preview. */
} Request;

static bool only_asks(const Request *request)
{
    return request->preview || command_has(&request->command, CMD_READ_ONLY);
}

static bool is_within_limits(Request *request)
{
    PlayerTable *player = &request->server->town->world->player;
    Row row = table_row(&player->rows, request->session->credentials.player);
    if (request->session->role == ROLE_HOST)
        return true;
    if (only_asks(request))
        return limit_allows(LIMIT_QUESTIONS, &player->questions_owed_s[row], &request->error);
    if (command_has(&request->command, CMD_SPEECH))
        return limit_allows(LIMIT_CHAT, &player->chat_owed_s[row], &request->error);
    return limit_allows(command_handler(&request->command) == HANDLER_SKETCH ? LIMIT_SKETCHES
                                                                             : LIMIT_COMMANDS,
                        &player->commands_owed_s[row], &request->error);
}

static QuotaUser quota_user(const Session *session)
{
    return (QuotaUser){session->credentials.player, session->credentials.link};
}

static bool has_quota(const Request *request)
{
    return request->session->role != ROLE_HOST &&
           command_handler(&request->command) != HANDLER_ACCESS;
}

static bool is_permitted(Request *request)
{
    const CommandInfo *info = command_info(request->command.kind);
    if (request->session->role < info->role)
        return error_set(&request->error, "only the %s may use %s", enum_role.values[info->role],
                         info->name);
    return !(request->session->muted && command_has(&request->command, CMD_SPEECH)) ||
           error_set(&request->error, "the host has muted you");
}

static void kick(Server *server, const KickCommand *command)
{
    Id player = server->town->world->player.rows
                    .id[access_list_find_player(&server->access, command->name)];
    char *reason = text_format("The host has disconnected you%s%s", *command->reason ? ": " : ".",
                               command->reason);
    FOR_EACH (session, &server->sessions) {
        if ((*session)->credentials.player == player)
            session_dismiss(server, *session, CLOSE_KICKED, reason);
    }
    free(reason);
}

/* Does to those who are connected what a host's command calls for. */
static void follow_up(Request *request)
{
    Server *server = request->server;
    const Command *command = &request->command;
    if (command->kind == COMMAND_ping) {
        presence_ping(server, request->session, command->as.ping.at.items[0]);
        return;
    }
    if (command->kind == COMMAND_personal_link)
        return;
    if (command->kind == COMMAND_kick)
        kick(server, &command->as.kick);
    FOR_EACH (session, &server->sessions) {
        if ((*session)->viewer)
            admission_review(server, *session);
    }
    log_line("%s: %s", request->session->name,
             command_has(command, CMD_MAKES_LINK) ? "A new link is made" : request->summary.items);
}

static bool run_hosting(Request *request)
{
    Server *server = request->server;
    const Session *session = request->session;
    Map online = {0};
    FOR_EACH (other, &server->sessions) {
        if ((*other)->viewer && !(*other)->dismissed)
            map_set(&online, (*other)->credentials.player, 1);
    }
    if (session->role == ROLE_HOST) {
        pending_invites_collect(&server->access);
        saving_record(server);
    }
    request->stand_in = token_new();
    Id link = session->credentials.link;
    Hosting hosting = {
        .access = &server->access,
        .sender = session->name,
        .host_link = is_host_link(server->town->world, link) ? link : 0,
        .online = &online,
        .token = receipt_token(session, request->stand_in.text),
        .preview = request->preview,
        .summary = &request->summary,
    };
    bool ok = hosting_run(&hosting, &request->command, &request->error);
    map_free(&online);
    if (ok && !only_asks(request))
        follow_up(request);
    return ok;
}

static bool run(Request *request)
{
    Server *server = request->server;
    World *world = server->town->world;
    const Command *command = &request->command;
    if (!is_permitted(request) ||
        !named_player_resolve(&server->access, &request->command, &request->error))
        return false;
    if (command_handler(command) == HANDLER_ACCESS)
        return run_hosting(request);
    if (command_handler(command) == HANDLER_QUESTION) {
        bool ok = question_answer(world, command, &request->summary, &request->error);
        if (command->kind == COMMAND_council)
            motion_forecasts_tell(server, &request->summary);
        return ok;
    }

    Player player = {request->session->name, request->session->role};
    if (player.role != ROLE_HOST &&
        !link_caps_allow(&server->access,
                         table_row(&world->player.rows, request->session->credentials.player),
                         command, &request->error))
        return false;
    if (command_handler(command) == HANDLER_SKETCH)
        return sketch_build(server, player, command->as.build_sketch.sketch, request->preview,
                            &request->summary, &request->error);
    if (request->preview)
        request->selected = command_selected_ends(world, command);
    Outcome outcome;
    bool ok = request->preview ? command_check(world, player, command, &outcome)
                               : command_run(world, &server->controls, player, command, &outcome);
    if (ok)
        text_append(&request->summary, "%s", outcome.summary);
    else
        request->error = outcome.error;
    if (ok && request->preview)
        consequences_tell(&request->summary, world, command, &outcome);
    return ok;
}

static void defer_ack(Request *request, uint64_t entry)
{
    Server *server = request->server;
    PendingAck deferred = {request->session,
                           request->id,
                           .entry = entry,
                           .needs_snapshot = command_has(&request->command, CMD_SAVES),
                           .needs_stop = request->command.kind == COMMAND_advance,
                           .summary = text_format("%s", request->summary.items)};
    server->changed |= deferred.needs_snapshot;
    server->controls.save_wanted |= deferred.needs_snapshot;
    vec_push(&server->pending_acks, deferred);
}

/* The first sending may still be on its way to the disk, so this one waits for a newer entry. */
static bool repeat_result(Request *request, Row row)
{
    Server *server = request->server;
    const ReceiptTable *receipt = &server->town->world->receipt;
    const char *words = table_text(&receipt->rows, receipt->words[row]);
    if (!receipt->ok[row])
        return error_set(&request->error, "%s", words);
    Token token = receipt_token(request->session, words);
    LinkText link = link_text(access_list_address(&server->access), &token);
    text_append(&request->summary, "%s",
                command_has(&request->command, CMD_MAKES_LINK) ? link.text : words);
    access_list_note(&server->access, &receipt->rows, row);
    defer_ack(request, saving_record(server));
    return true;
}

/* On success the result is sent once it is durable. */
static bool run_once(Request *request)
{
    Server *server = request->server;
    World *world = server->town->world;
    SecretHash hash = receipt_hash(request->session, request->id, &request->command);
    Row earlier = request->session->has_visit ? receipt_find(world, &hash) : NO_ROW;
    if (earlier != NO_ROW) {
        /* Refusing would tell the sender that an applied command was not. */
        if (server->pending_acks.count < (size_t)2 * PENDING_ACKS_MAX)
            return repeat_result(request, earlier);
        session_dismiss(server, request->session, CLOSE_FULL,
                        "The server is busy. Try again later.");
        return false;
    }
    bool charged = has_quota(request);
    if (!is_within_limits(request) || !saving_has_room(server, &request->error) ||
        (charged && !quota_allows(world, quota_user(request->session), &request->error)))
        return false;

    Id first_seq = world->command_log.rows.next_id;
    bool ok = run(request);
    if (charged)
        quota_charge(&server->access, quota_user(request->session), first_seq);
    access_list_keep_controls(&server->access, &server->controls);
    if (request->session->has_visit)
        receipt_add(&server->access, &hash, ok,
                    !ok                                              ? request->error.text
                    : command_has(&request->command, CMD_MAKES_LINK) ? request->stand_in.text
                                                                     : request->summary.items);
    uint64_t entry = saving_record(server);
    if (ok)
        defer_ack(request, entry);
    return ok;
}

void requests_hear(Server *server, Session *session, const CommandMessage *message)
{
    /* A host link may have expired since the last. */
    admission_review(server, session);
    if (session->dismissed)
        return;
    Request request = {server, session, message->id, .preview = message->preview};
    text_append(&request.summary, "%s", "");
    bool ok = command_parse(&request.command, message->name, message->args, &request.error);
    bool queued = ok && command_handler(&request.command) == HANDLER_LAB,
         asks = ok && !queued && only_asks(&request);
    if (queued)
        ok = is_within_limits(&request) && is_permitted(&request) &&
             query_queue_ask(server, session, message, &request.command, &request.error);
    else
        ok = ok && (asks ? is_within_limits(&request) && run(&request) : run_once(&request));
    if (asks || !ok)
        session_reply_selecting(server, session, message->id, ok,
                                ok ? request.summary.items : request.error.text,
                                points_of(&request.selected));
    vec_free(&request.selected);
    vec_free(&request.summary);
}
