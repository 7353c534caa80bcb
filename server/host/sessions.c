/* What clients ask, and what they are sent. */
#include "host/admission.h"
#include "host/log.h"
#include "host/state.h"
#include "protocol/decode.h"
#include "view/questions.h"
#include <string.h>

static void send_message(Server *server, Session *session, Message message)
{
    Bytes bytes = {0};
    encode_message(&bytes, &message);
    net_send(server->net, session->connection, &bytes);
}

void session_reply(Server *server, Session *session, ResultMessage result)
{
    send_message(server, session, (Message){MESSAGE_result, .as.result = result});
}

static void open_session(Server *server, Connection *connection, Role role)
{
    Session *session = memory_new(1, sizeof *session);
    *session = (Session){.connection = connection, .id = ++server->last_session, .role = role};
    *net_owner(connection) = session;
    vec_push(&server->sessions, session);

    const World *world = server->town->world;
    WelcomeMessage welcome = {
        .town_id = server->town_id.text,
        .town_name = server->town_name,
        .role = (int)role,
        .credit = table_text(&world->world.rows, world->world.credit[0]),
        .bounds = {(Point[]){world->graph.bounds.min, world->graph.bounds.max}, 2},
        .centre = {&server->centre, 1},
    };
    send_message(server, session, (Message){MESSAGE_welcome, .as.welcome = welcome});
}

static void close_session(Server *server, Connection *connection)
{
    Session *session = *net_owner(connection);
    net_release(connection);
    if (!session)
        return;
    size_t kept = 0;
    FOR_EACH (other, &server->sessions) {
        if (*other != session)
            server->sessions.items[kept++] = *other;
    }
    server->sessions.count = kept;
    FOR_EACH (receipt, &server->receipts) {
        if (receipt->session == session)
            receipt->session = NULL;
    }
    if (session->viewer)
        viewer_close(session->viewer);
    free(session);
}

static void join(Server *server, Session *session, const JoinMessage *request)
{
    World *world = server->town->world;
    Row names = world->player.rows.count;
    Error error = {""};
    bool ok =
        admission_claim(world, session->role, request->name, request->key, session->name, &error);
    if (ok)
        session->viewer = viewer_open(server->views);
    if (world->player.rows.count > names) {
        log_line("%s has joined for the first time, as %s", session->name,
                 enum_role.values[session->role]);
        server->changed = true;
    }
    send_message(server, session, (Message){MESSAGE_joined, .as.joined = {ok, error.text}});
}

static void command(Server *server, Session *session, const CommandMessage *request)
{
    Command parsed;
    Outcome outcome = {"", {""}};
    bool ok = command_parse(&parsed, request->name, request->args, &outcome.error);
    if (ok && is_question(&parsed)) {
        Text answer = {0};
        ok = question_answer(server->town->world, &parsed, &answer, &outcome.error);
        session_reply(server, session,
                      (ResultMessage){request->id, ok, outcome.error.text, answer.items});
        vec_free(&answer);
        return;
    }
    if (ok && !request->preview) {
        saving_run_command(server, session, request->id, &parsed);
        return;
    }
    ok = ok && command_check(server->town->world, (Player){session->name, session->role}, &parsed,
                             &outcome);
    session_reply(server, session,
                  (ResultMessage){request->id, ok, outcome.error.text, outcome.summary});
}

static void hear(Server *server, Session *session, const Message *message)
{
    bool joined = session->viewer != NULL;
    if (message->type == MESSAGE_join && !joined) {
        join(server, session, &message->as.join);
    } else if (message->type == MESSAGE_command && joined) {
        command(server, session, &message->as.command);
    } else if (!joined || !viewer_hear(session->viewer, message)) {
        net_close(server->net, session->connection, CLOSE_MALFORMED, "A message came out of turn.");
        session->dismissed = true;
    }
}

void sessions_receive(Server *server)
{
    net_receive(server->net, &server->events);
    FOR_EACH (event, &server->events) {
        Session *session = *net_owner(event->connection);
        if (event->type == NET_OPENED)
            open_session(server, event->connection, event->role);
        else if (event->type == NET_CLOSED)
            close_session(server, event->connection);
        else if (!session->dismissed)
            hear(server, session, event->message);
        message_free(event->message);
    }
}

void sessions_end(Server *server)
{
    net_receive(server->net, &server->events);
    FOR_EACH (event, &server->events) {
        if (event->type == NET_CLOSED)
            close_session(server, event->connection);
        message_free(event->message);
    }
    assert(server->sessions.count == 0);
}

void sessions_send_frames(Server *server)
{
    VEC(PlayerRow) players = {0};
    FOR_EACH (each, &server->sessions) {
        if ((*each)->viewer)
            vec_push(&players, (PlayerRow){(*each)->id, (*each)->name, (int)(*each)->role});
    }
    /* Guests learn of the trouble, and the host's log has the cause. */
    const char *warning = *server->disk.journal_error.text
                              ? "The server cannot write to its disk, and refuses commands."
                          : *server->snapshot_error.text
                              ? "The server cannot save the town. Commands are still kept."
                              : "";
    ServerStatus status = {server->controls.paused ? 0 : server->controls.ticks_per_s, warning,
                           players.items, players.count};
    views_update(server->views, server->town->world, &status);

    FOR_EACH (each, &server->sessions) {
        Session *session = *each;
        Bytes frame = {0};
        if (session->viewer && net_is_idle(server->net, session->connection) &&
            viewer_frame(session->viewer, &frame))
            net_send(server->net, session->connection, &frame);
    }
    vec_free(&players);
}
