/* Who gets which name, and what follows their key to it. */
#include "common/log.h"
#include "host/absences.h"
#include "host/access/keys.h"
#include "host/access/limits.h"
#include "host/access/names.h"
#include "host/persistence/saving.h"
#include "host/sessions/http_sessions.h"
#include "host/sessions/sessions.h"
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    NAMES_MAX = 20000
};

/* One attempt to join. */
typedef struct {
    World *world;
    char name[PLAYER_NAME_SIZE];
    SecretHash key;
    PlayerRows known_as; /* The names that the key already opens. */
    Row link, player;
    bool as_host, personal;
    CloseCode close_code; /* If another name would fare no better. */
    Error error;
} Claim;

static bool owns_name(const Claim *claim)
{
    return claim->player != NO_ROW && key_opens(claim->world, &claim->key, claim->player);
}

static bool is_banned(const Claim *claim, bool owns_name)
{
    const PlayerTable *player = &claim->world->player;
    bool banned = (owns_name || claim->personal) && player->banned[claim->player];
    FOR_EACH (other, &claim->known_as)
        banned |= !owns_name && player->banned[*other];
    return banned;
}

static bool check_guest(Claim *claim, bool owns_name)
{
    World *world = claim->world;
    if (is_banned(claim, owns_name)) {
        claim->close_code = admission_refuse_banned(&claim->error);
        return false;
    }
    if (!owns_name && !link_is_live(world, claim->link)) {
        claim->close_code = admission_refuse_link(world, claim->link, &claim->error);
        return false;
    }
    if (name_is_host(claim->name))
        return error_set(&claim->error, "the name %s is for the host; choose another", claim->name);
    bool returns = owns_name || claim->personal;
    if (!returns && claim->player != NO_ROW &&
        (player_is_claimed(world, claim->player) || world->player.banned[claim->player]))
        return error_set(&claim->error,
                         "the name %s is taken in this town; choose another, or if it is yours, "
                         "open your personal link or ask the host for one",
                         claim->name);
    if (claim->player == NO_ROW && world->player.rows.count >= NAMES_MAX)
        return error_set(&claim->error, "this town has reached its limit of %d names", NAMES_MAX);
    if (returns
            ? limit_allows(LIMIT_JOINS, &world->player.joins_owed_s[claim->player], &claim->error)
            : limit_allows(LIMIT_NAMES, &world->token.names_owed_s[claim->link], &claim->error))
        return true;
    claim->close_code = CLOSE_FULL;
    return false;
}

static bool check_name(Server *server, Claim *claim, const char *wanted)
{
    if (!name_tidy(wanted, claim->name, &claim->error))
        return false;
    if (name_likeness(claim->name) == name_likeness(CARETAKER_NAME))
        return error_set(&claim->error, "the name %s is for the town's own steward; choose another",
                         claim->name);
    claim->player = access_list_find_player(&server->access, claim->name);
    return true;
}

static bool check_claim(Server *server, Claim *claim, const JoinMessage *request)
{
    if (!claim->personal && !check_name(server, claim, request->name))
        return false;
    if (strlen(request->key) < KEY_MIN_BYTES || strlen(request->key) > KEY_MAX_BYTES)
        return error_set(&claim->error, "the key must have %d to %d bytes", KEY_MIN_BYTES,
                         KEY_MAX_BYTES);
    return claim->as_host || check_guest(claim, owns_name(claim));
}

static void add_player(Claim *claim)
{
    PlayerTable *player = &claim->world->player;
    claim->player = table_add(&player->rows);
    player->name[claim->player] =
        table_store_text(&player->rows, name_is_host(claim->name) ? HOST_NAME : claim->name);
    player->likeness[claim->player] = name_likeness(claim->name);
    log_line("%s has joined for the first time, as %s", claim->name,
             enum_role.values[claim->world->token.role[claim->link]]);
}

/* A key brings its mute and its demotion to a name that is new to it. */
static void inherit_restrictions(const Claim *claim)
{
    PlayerTable *player = &claim->world->player;
    FOR_EACH (other, &claim->known_as) {
        player->muted[claim->player] |= player->muted[*other];
        if (player->role_set[*other] && player->role[*other] == ROLE_OBSERVER) {
            player->role[claim->player] = ROLE_OBSERVER;
            player->role_set[claim->player] = true;
        }
    }
}

static void note_arrival(AccessList *access, const Claim *claim)
{
    World *world = claim->world;
    if (!world->token.used[claim->link]) {
        world->token.used[claim->link] = true;
        access_list_note(access, &world->token.rows, claim->link);
    }
    Id link = world->token.rows.id[claim->link];
    Id player = owns_name(claim) ? world->player.rows.id[claim->player] : 0;
    if (claim->personal || (player && world->player.token[claim->player] == link))
        return;
    ArrivalTable *arrival = &world->arrival;
    FOR_ROWS (row, arrival) {
        if (arrival->token[row] == link && arrival->player[row] == player)
            return;
    }
    Row row = table_add(&arrival->rows);
    arrival->token[row] = link;
    arrival->player[row] = player;
    access_list_note(access, &arrival->rows, row);
}

static void enrol(Server *server, Claim *claim)
{
    World *world = claim->world;
    PlayerTable *player = &world->player;
    bool newcomer = claim->player == NO_ROW;
    if (newcomer)
        add_player(claim);
    Row row = claim->player;
    player->seen_unix_s[row] = time(NULL);

    bool borrows = claim->as_host && !newcomer, new_key = !borrows && !owns_name(claim);
    bool takes_name = new_key && !claim->personal;
    /* A host link's power stays with the link, so that revoking it takes the power back. */
    uint8_t role = claim->as_host ? ROLE_STEWARD : world->token.role[claim->link];
    bool gets_role = !borrows && !player->role_set[row] && link_is_live(world, claim->link) &&
                     (takes_name || role > player->role[row]);
    if (takes_name)
        player->token[row] = world->token.rows.id[claim->link];
    if (gets_role)
        player->role[row] = role;
    if (new_key && !claim->as_host)
        inherit_restrictions(claim);
    if (new_key || gets_role)
        access_list_note(&server->access, &player->rows, row);
    if (!borrows)
        key_use(&server->access, &claim->key, row);
    note_arrival(&server->access, claim);
    saving_record(server);
}

void joining_hear(Server *server, Session *session, const JoinMessage *request)
{
    World *world = server->town->world;
    Claim claim = {
        .world = world,
        .key = secret_hash(request->key),
        .link = table_row(&world->token.rows, session->credentials.link),
        .as_host = is_host_link(world, session->credentials.link),
    };
    claim.known_as = key_names(world, &claim.key);
    claim.player = link_owner(world, claim.link);
    claim.personal = claim.player != NO_ROW;
    bool ok = check_claim(server, &claim, request);
    if (ok)
        enrol(server, &claim);
    vec_free(&claim.known_as);
    if (claim.close_code) {
        session_dismiss(server, session, claim.close_code, claim.error.text);
        return;
    }
    if (ok) {
        session->credentials.player = world->player.rows.id[claim.player];
        session->credentials.owns_name = owns_name(&claim);
        text_clean(session->name, sizeof session->name, text_of(world, player, name, claim.player));
        snprintf(session->key, sizeof session->key, "%s", request->key);
        absence_end(server, session);
        session->viewer = viewer_open(server->views, session->credentials.player);
        server->joined++;
        admission_review(server, session);
    }
    HttpToken http_token = ok ? http_session_token(server, session->credentials) : (HttpToken){""};
    JoinedMessage joined = {
        ok, claim.error.text, session->id, session->name, (int)session->role, http_token.text};
    session_send(server, session, (Message){MESSAGE_joined, .as.joined = joined});
}
