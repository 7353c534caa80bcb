/* Who gets in, under which name, and as what. */
#include "host/letterbox.h"
#include "host/limits.h"
#include "host/log.h"
#include "host/names.h"
#include "host/passes.h"
#include <stdio.h>
#include <string.h>
#include <time.h>

#define BANNED_WORDS "The host has banned you from this town."

enum {
    NAMES_MAX = 20000,
    GUEST_CONNECTIONS_MAX = 2000, /* A host link gets in beyond it. */
};

bool is_host_link(const World *world, Id link)
{
    Row row = table_row(&world->token.rows, link);
    return world->token.role[row] == ROLE_HOST && link_is_live(world, row);
}

static CloseCode refuse_link(const World *world, Row link, Error *error)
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
    if (!credentials.owns_name)
        return link_is_live(world, link) ? 0 : refuse_link(world, link, error);

    Row player = table_row(&world->player.rows, credentials.player);
    *role = world->player.role[player];
    if (world->player.banned[player]) {
        error_set(error, BANNED_WORDS);
        return CLOSE_BANNED;
    }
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
    Row link = roster_find_link(&server->roster, &hash);
    if (link != NO_ROW)
        return link;
    letterbox_collect(&server->roster);
    saving_record(server, NULL);
    return roster_find_link(&server->roster, &hash);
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
        session_dismiss(server, session, refuse_link(world, link, &error), error.text);
        return;
    }
    Error full;
    if (!is_host_link(world, session->credentials.link) && !has_room(server, opening, &full)) {
        session_dismiss(server, session, CLOSE_FULL, full.text);
        return;
    }
    Token town_id = roster_town_id(&server->roster);
    WelcomeMessage welcome = {
        .town_id = town_id.text,
        .town_name = server->town_name,
        .role = world->token.role[link],
        .credit = table_text(&world->world.rows, world->world.credit[0]),
        .bounds = {(Point[]){world->graph.bounds.min, world->graph.bounds.max}, 2},
        .centre = {&server->centre, 1},
    };
    session_send(server, session, (Message){MESSAGE_welcome, .as.welcome = welcome});
}

/* One attempt to join. */
typedef struct {
    World *world;
    char name[PLAYER_NAME_SIZE];
    SecretHash key;
    Row link, player;
    bool as_host;
    CloseCode close_code; /* If another name would fare no better. */
    Error error;
} Claim;

static bool key_is_banned(const Claim *claim)
{
    const PlayerTable *player = &claim->world->player;
    FOR_ROWS (row, player) {
        if (player->banned[row] && secret_matches(&claim->key, player->hash[row]))
            return true;
    }
    return false;
}

static bool check_guest(Claim *claim, bool owns_name)
{
    World *world = claim->world;
    if (key_is_banned(claim)) {
        claim->close_code = CLOSE_BANNED;
        return error_set(&claim->error, BANNED_WORDS);
    }
    if (!owns_name && !link_is_live(world, claim->link)) {
        claim->close_code = refuse_link(world, claim->link, &claim->error);
        return false;
    }
    if (name_likeness(claim->name) == name_likeness(HOST_NAME))
        return error_set(&claim->error, "the name %s is for the host; choose another", claim->name);
    if (!owns_name && claim->player != NO_ROW && player_is_claimed(world, claim->player))
        return error_set(&claim->error, "the name %s is taken in this town; choose another",
                         claim->name);
    if (claim->player == NO_ROW && world->player.rows.count >= NAMES_MAX)
        return error_set(&claim->error, "this town has reached its limit of %d names", NAMES_MAX);
    if (owns_name
            ? limit_allows(LIMIT_JOINS, &world->player.joins_owed_s[claim->player], &claim->error)
            : limit_allows(LIMIT_NAMES, &world->token.names_owed_s[claim->link], &claim->error))
        return true;
    claim->close_code = CLOSE_FULL;
    return false;
}

static bool owns_name(const Claim *claim)
{
    return claim->player != NO_ROW &&
           secret_matches(&claim->key, claim->world->player.hash[claim->player]);
}

static bool check_claim(Server *server, Claim *claim, const JoinMessage *request)
{
    if (!name_tidy(request->name, claim->name, &claim->error))
        return false;
    if (strlen(request->key) < KEY_MIN_BYTES || strlen(request->key) > KEY_MAX_BYTES)
        return error_set(&claim->error, "the key must have %d to %d bytes", KEY_MIN_BYTES,
                         KEY_MAX_BYTES);
    if (name_likeness(claim->name) == name_likeness(CARETAKER_NAME))
        return error_set(&claim->error, "the name %s is for the town's own steward; choose another",
                         claim->name);
    claim->player = roster_find_player(&server->roster, claim->name);
    return claim->as_host || check_guest(claim, owns_name(claim));
}

static void enrol(Server *server, Claim *claim)
{
    TokenTable *token = &claim->world->token;
    PlayerTable *player = &claim->world->player;
    bool newcomer = claim->player == NO_ROW;
    if (newcomer) {
        bool is_host_name = name_likeness(claim->name) == name_likeness(HOST_NAME);
        claim->player = table_add(&player->rows);
        player->name[claim->player] =
            table_store_text(&player->rows, is_host_name ? HOST_NAME : claim->name);
        player->likeness[claim->player] = name_likeness(claim->name);
        log_line("%s has joined for the first time, as %s", claim->name,
                 enum_role.values[token->role[claim->link]]);
    }
    Row row = claim->player;
    player->seen_unix_s[row] = time(NULL);
    bool changed = newcomer || (!claim->as_host && !player_is_claimed(claim->world, row));
    if (changed) {
        memcpy(player->hash[row], claim->key.bytes, sizeof claim->key);
        player->token[row] = token->rows.id[claim->link];
    }
    /* A host link's power stays with the link, so that revoking it takes the power back. */
    uint8_t role = claim->as_host ? ROLE_STEWARD : token->role[claim->link];
    if (!player->role_set[row] && link_is_live(claim->world, claim->link) &&
        (newcomer || !claim->as_host)) {
        changed |= player->role[row] != role;
        player->role[row] = role;
    }
    if (changed)
        roster_note(&server->roster, &player->rows, row);
    if (!token->used[claim->link]) {
        token->used[claim->link] = true;
        roster_note(&server->roster, &token->rows, claim->link);
    }
    saving_record(server, NULL);
}

void admission_join(Server *server, Session *session, const JoinMessage *request)
{
    World *world = server->town->world;
    Claim claim = {
        .world = world,
        .key = secret_hash(request->key),
        .link = table_row(&world->token.rows, session->credentials.link),
        .as_host = is_host_link(world, session->credentials.link),
    };
    bool ok = check_claim(server, &claim, request);
    if (claim.close_code) {
        session_dismiss(server, session, claim.close_code, claim.error.text);
        return;
    }
    if (ok) {
        enrol(server, &claim);
        session->credentials.player = world->player.rows.id[claim.player];
        session->credentials.owns_name = owns_name(&claim);
        text_clean(session->name, sizeof session->name,
                   table_text(&world->player.rows, world->player.name[claim.player]));
        snprintf(session->key, sizeof session->key, "%s", request->key);
        session->viewer = viewer_open(server->views);
        server->joined++;
        admission_review(server, session);
    }
    Pass pass = ok ? pass_for(server, session->credentials) : (Pass){""};
    JoinedMessage joined = {
        ok, claim.error.text, session->id, session->name, (int)session->role, pass.text};
    session_send(server, session, (Message){MESSAGE_joined, .as.joined = joined});
}
