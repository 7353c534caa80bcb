/* Who gets in, and as what. */
#include "host/access/pending_invites.h"
#include "host/persistence/saving.h"
#include "host/sessions/sessions.h"

enum {
    GUEST_CONNECTIONS_MAX = 2000, /* A host link gets in beyond it. */
};

bool is_host_link(const World *world, Id link)
{
    Row row = table_row(&world->token.rows, link);
    return world->token.role[row] == ROLE_HOST && link_is_live(world, row);
}

CloseCode admission_refuse_banned(Error *error)
{
    error_set(error, "The host has banned you from this town.");
    return CLOSE_BANNED;
}

CloseCode admission_refuse_link(const World *world, Row link, Error *error)
{
    error_set(error, "This link has %s. Ask the host for a new one.",
              world->token.revoked[link] ? "been revoked" : "expired");
    return CLOSE_LINK_ENDED;
}

CloseCode admission_judge(const World *world, Credentials credentials, Role *role, Error *error)
{
    Row link = table_row(&world->token.rows, credentials.link);
    *role = world->token.role[link];
    if (is_host_link(world, credentials.link))
        return 0;
    bool live = link_is_live(world, link);
    if (!credentials.owns_name && !live)
        return admission_refuse_link(world, link, error);
    Row owner = link_owner(world, link);
    Row player = credentials.owns_name ? table_row(&world->player.rows, credentials.player) : owner;
    if (player == NO_ROW)
        return 0;

    if (world->player.role_set[player] || owner != NO_ROW || !live)
        *role = world->player.role[player];
    if (world->player.banned[player])
        return admission_refuse_banned(error);
    if (player_is_claimed(world, player))
        return 0;
    error_set(error, "The host has freed your name.");
    return CLOSE_KICKED;
}

void admission_review(Server *server, Session *session)
{
    const World *world = server->town->world;
    Error error;
    CloseCode code = admission_judge(world, session->credentials, &session->role, &error);
    if (code)
        session_dismiss(server, session, code, error.text);
    session->muted =
        world->player.muted[table_row(&world->player.rows, session->credentials.player)] &&
        !is_host_link(world, session->credentials.link);
}

Row admission_find_link(Server *server, const char *token)
{
    SecretHash hash = secret_hash(token);
    Row link = access_list_find_link(&server->access, &hash);
    if (link != NO_ROW)
        return link;
    pending_invites_collect(&server->access);
    saving_record(server);
    return access_list_find_link(&server->access, &hash);
}

static bool has_room(const Server *server, const NetEvent *opening, Error *error)
{
    if (opening->crowded)
        return error_set(error,
                         "Your address has reached this server's limit of %u connections, which "
                         "its host can raise.",
                         server->site->options.connections_per_address);
    return server->sessions.count <= GUEST_CONNECTIONS_MAX ||
           error_set(error, "The server is full. Try again later.");
}

void admission_greet(Server *server, Session *session, const NetEvent *opening)
{
    const World *world = server->town->world;
    Row link = admission_find_link(server, opening->message->as.hello.token);
    if (link == NO_ROW) {
        session_dismiss(server, session, CLOSE_WRONG_TOKEN,
                        "This link's token is not valid here. Ask the host for a new link.");
        return;
    }
    session->credentials.link = world->token.rows.id[link];
    /* A link that has ended is welcomed only so that its players can show their keys. */
    if (!link_is_live(world, link) && !world->token.used[link]) {
        Error error;
        session_dismiss(server, session, admission_refuse_link(world, link, &error), error.text);
        return;
    }
    Error full;
    if (!is_host_link(world, session->credentials.link) && !has_room(server, opening, &full)) {
        session_dismiss(server, session, CLOSE_FULL, full.text);
        return;
    }
    Token town_id = access_list_town_id(&server->access);
    Row owner = link_owner(world, link);
    WelcomeMessage welcome = {
        .town_id = town_id.text,
        .town_name = server->town_name,
        .role = owner == NO_ROW ? world->token.role[link] : world->player.role[owner],
        .credit = table_text(&world->world.rows, world->world.credit[0]),
        .bounds = {(Point[]){world->graph.bounds.min, world->graph.bounds.max}, 2},
        .centre = {&server->centre, 1},
        .name = owner == NO_ROW ? "" : text_of(world, player, name, owner),
    };
    session_send(server, session, (Message){MESSAGE_welcome, .as.welcome = welcome});
}
