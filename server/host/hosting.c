#include "host/hosting.h"
#include "host/names.h"
#include <string.h>

enum {
    LINKS_MAX = 10000
};

static World *world_of(const Hosting *hosting)
{
    return hosting->roster->town->world;
}

static const char *name_of(const Hosting *hosting, Row row)
{
    const PlayerTable *player = &world_of(hosting)->player;
    return table_text(&player->rows, player->name[row]);
}

/* Finds a player other than the host who asks, who could otherwise lock themselves out. */
static bool find_other(const Hosting *hosting, const char *name, Row *row, Error *error)
{
    *row = roster_find_player(hosting->roster, name);
    if (name_likeness(name) == name_likeness(hosting->host))
        return error_set(error, "you cannot do that to yourself");
    if (*row != NO_ROW)
        return true;
    Nearest nearest = {.word = name};
    FOR_ROWS (other, &world_of(hosting)->player)
        nearest_offer(&nearest, name_of(hosting, other));
    return nearest.best && nearest.edits <= 2
               ? error_set(error, "nobody called %s has joined; did you mean %s?", name,
                           nearest.best)
               : error_set(error, "nobody called %s has joined; `players` lists them", name);
}

static bool set_flag(const Hosting *hosting, const Table *table, bool *flags, Row row, bool value)
{
    if (!hosting->preview) {
        flags[row] = value;
        roster_note(hosting->roster, table, row);
    }
    return true;
}

static bool mark_player(const Hosting *hosting, const char *name, bool *flags, bool value,
                        const char *state, Error *error)
{
    Row row;
    if (!find_other(hosting, name, &row, error))
        return false;
    text_append(hosting->summary, "%s is %s%s", name_of(hosting, row), value ? "" : "no longer ",
                state);
    return set_flag(hosting, &world_of(hosting)->player.rows, flags, row, value);
}

static bool run_ping(const Hosting *hosting, const PingCommand *command, Error *error)
{
    (void)command;
    return hosting->online || error_set(error, "ping needs a running server");
}

static bool run_invite(const Hosting *hosting, const InviteCommand *command, Error *error)
{
    Invitation invitation = {secret_hash(hosting->token.text), (Role)command->role, 0,
                             command->note};
    if (!expiry_parse(command->expires, &invitation.expires_unix_s, error))
        return error_context(error, "invite expires");
    if (world_of(hosting)->token.rows.count >= LINKS_MAX)
        return error_set(error, "this town has reached its limit of %d links", LINKS_MAX);
    if (hosting->preview) {
        text_append(hosting->summary, "A new %s link", enum_role.values[command->role]);
        return true;
    }
    roster_add_link(hosting->roster, &invitation);
    text_append(hosting->summary, "%s",
                link_text(roster_address(hosting->roster), &hosting->token).text);
    return true;
}

static bool run_revoke(const Hosting *hosting, const RevokeCommand *command, Error *error)
{
    TokenTable *token = &world_of(hosting)->token;
    Row row = table_find(&token->rows, (Id)command->link);
    if (row == NO_ROW)
        return error_set(error, "there is no link %u; `links` lists them", (Id)command->link);
    if (command->link == hosting->host_link)
        return error_set(
            error, "you are the host by that link; `invite role=host` and use the new one first");
    text_append(hosting->summary, "Link %u is revoked", (Id)command->link);
    return set_flag(hosting, &token->rows, token->revoked, row, true);
}

static bool run_links(const Hosting *hosting, const LinksCommand *command, Error *error)
{
    (void)command, (void)error;
    hosting_list_links(hosting);
    return true;
}

static bool run_players(const Hosting *hosting, const PlayersCommand *command, Error *error)
{
    (void)command, (void)error;
    hosting_list_players(hosting);
    return true;
}

static bool run_set_role(const Hosting *hosting, const SetRoleCommand *command, Error *error)
{
    PlayerTable *player = &world_of(hosting)->player;
    Row row;
    if (!find_other(hosting, command->name, &row, error))
        return false;
    text_append(hosting->summary, "%s is now %s %s", name_of(hosting, row),
                command->role == ROLE_OBSERVER ? "an" : "a", enum_role.values[command->role]);
    if (!hosting->preview)
        player->role[row] = (uint8_t)command->role;
    return set_flag(hosting, &player->rows, player->role_set, row, true);
}

static bool run_kick(const Hosting *hosting, const KickCommand *command, Error *error)
{
    Row row;
    if (!find_other(hosting, command->name, &row, error))
        return false;
    if (!hosting->online || !map_get(hosting->online, world_of(hosting)->player.rows.id[row]))
        return error_set(error, "%s is not connected", name_of(hosting, row));
    text_append(hosting->summary, "%s is disconnected", name_of(hosting, row));
    return true;
}

static bool run_ban(const Hosting *hosting, const BanCommand *command, Error *error)
{
    World *world = world_of(hosting);
    if (!mark_player(hosting, command->name, world->player.banned, true, "banned", error))
        return false;
    Id id = (Id)world->player.token[roster_find_player(hosting->roster, command->name)];
    Row link = table_find(&world->token.rows, id);
    if (link == NO_ROW || !link_is_live(world, link))
        return true;
    if (!command->revoke || id == hosting->host_link) {
        text_append(hosting->summary, ". They came by link %u, which %s until it is revoked", id,
                    world->token.role[link] == ROLE_HOST ? "lets them in as the host"
                                                         : "admits new names");
        return true;
    }
    text_append(hosting->summary, ", and link %u is revoked", id);
    return set_flag(hosting, &world->token.rows, world->token.revoked, link, true);
}

static bool run_unban(const Hosting *hosting, const UnbanCommand *command, Error *error)
{
    return mark_player(hosting, command->name, world_of(hosting)->player.banned, false, "banned",
                       error);
}

static bool run_mute(const Hosting *hosting, const MuteCommand *command, Error *error)
{
    return mark_player(hosting, command->name, world_of(hosting)->player.muted, true, "muted",
                       error);
}

static bool run_unmute(const Hosting *hosting, const UnmuteCommand *command, Error *error)
{
    return mark_player(hosting, command->name, world_of(hosting)->player.muted, false, "muted",
                       error);
}

static bool run_free_name(const Hosting *hosting, const FreeNameCommand *command, Error *error)
{
    PlayerTable *player = &world_of(hosting)->player;
    Row row;
    if (!find_other(hosting, command->name, &row, error))
        return false;
    text_append(hosting->summary, "The next to join as %s gets the name", name_of(hosting, row));
    if (!hosting->preview)
        memset(player->hash[row], 0, sizeof player->hash[row]);
    /* A role that the host gave to one person must not pass to whoever comes first. */
    return set_flag(hosting, &player->rows, player->role_set, row, false);
}

static bool run_pause_when_empty(const Hosting *hosting, const PauseWhenEmptyCommand *command,
                                 Error *error)
{
    (void)error;
    IdentityTable *identity = &world_of(hosting)->identity;
    text_append(hosting->summary, "The town %s while nobody is connected",
                command->on ? "pauses" : "runs on");
    return set_flag(hosting, &identity->rows, identity->pause_when_empty, 0, command->on);
}

bool is_hosting(const Command *command)
{
    switch (command->kind) {
#define COMMAND(name, ...) case COMMAND_##name:
#include "protocol/commands/access.def"
#undef COMMAND
        return true;
    default:
        return false;
    }
}

bool hosting_only_lists(const Command *command)
{
    return command->kind == COMMAND_links || command->kind == COMMAND_players;
}

bool hosting_run(const Hosting *hosting, const Command *command, Error *error)
{
    switch (command->kind) {
#define COMMAND(name, ...)                                                                         \
    case COMMAND_##name:                                                                           \
        return run_##name(hosting, &command->as.name, error);
#include "protocol/commands/access.def"
#undef COMMAND
    default:
        abort();
    }
}
