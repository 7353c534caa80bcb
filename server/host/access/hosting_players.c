/* What the host does to a player. A ban, a mute or a demotion holds for their aliases too. */
#include "host/access/hosting_commands.h"
#include "host/access/keys.h"
#include "host/access/named_player.h"
#include "host/access/names.h"
#include "sim/economy/entrepreneurs.h"

enum {
    ALIASES_SHOWN = 3,
    ACTS_SHOWN = 5, /* Districts freed, and links. */
};

static const char *name_of(const Hosting *hosting, Row row)
{
    return text_of(hosting_world(hosting), player, name, row);
}

/* Finds a player other than the host who asks, who could otherwise lock themselves out. */
static bool find_other(const Hosting *hosting, const char *name, Row *row, Error *error)
{
    return named_player_find(hosting->access, name, row, error) &&
           (name_likeness(name) != name_likeness(hosting->sender) ||
            error_set(error, "you cannot do that to yourself"));
}

/* Finds the player, and then their aliases, and begins the summary with them. A key that the host
 * who asks also uses is no guest's, so its names are taken one by one. */
static bool find_aliases(const Hosting *hosting, const char *name, PlayerRows *aliases,
                         Error *error)
{
    Row row, sender = access_list_find_player(hosting->access, hosting->sender);
    if (!find_other(hosting, name, &row, error))
        return false;
    *aliases = key_aliases(hosting_world(hosting), row);
    for (size_t i = 0; i < aliases->count; i++) {
        if (aliases->items[i] == sender)
            aliases->count = 1;
    }
    text_append(hosting->summary, "%s", name_of(hosting, row));
    for (size_t i = 1; i < aliases->count && i <= ALIASES_SHOWN; i++)
        text_append(hosting->summary, "%s%s", i == 1 ? " (also " : ", ",
                    name_of(hosting, aliases->items[i]));
    if (aliases->count > ALIASES_SHOWN + 1)
        text_append(hosting->summary, " and %zu more", aliases->count - ALIASES_SHOWN - 1);
    text_append(hosting->summary, "%s", aliases->count > 1 ? ", by the same key)" : "");
    return true;
}

static void mark(const Hosting *hosting, const PlayerRows *aliases, bool *flags, bool value,
                 const char *state)
{
    text_append(hosting->summary, " is %s%s", value ? "" : "no longer ", state);
    FOR_EACH (alias, aliases)
        hosting_set_flag(hosting, &hosting_world(hosting)->player.rows, flags, *alias, value);
}

static bool mark_player(const Hosting *hosting, const char *name, bool *flags, bool value,
                        const char *state, Error *error)
{
    PlayerRows aliases;
    if (!find_aliases(hosting, name, &aliases, error))
        return false;
    mark(hosting, &aliases, flags, value, state);
    vec_free(&aliases);
    return true;
}

bool hosting_set_role(const Hosting *hosting, const SetRoleCommand *command, Error *error)
{
    PlayerTable *player = &hosting_world(hosting)->player;
    PlayerRows aliases;
    if (!find_aliases(hosting, command->name, &aliases, error))
        return false;
    text_append(hosting->summary, " is now %s %s", command->role == ROLE_OBSERVER ? "an" : "a",
                enum_role.values[command->role]);
    FOR_EACH (alias, &aliases) {
        /* An alias shares a demotion and its end, but is never made a host. */
        bool named = alias == aliases.items;
        if (hosting->preview ||
            (!named && command->role != ROLE_OBSERVER && !player->role_set[*alias]))
            continue;
        bool capped = !named && command->role == ROLE_HOST && player->role[*alias] != ROLE_HOST;
        player->role[*alias] = capped ? ROLE_STEWARD : (uint8_t)command->role;
        hosting_set_flag(hosting, &player->rows, player->role_set, *alias, true);
    }
    vec_free(&aliases);
    return true;
}

bool hosting_kick(const Hosting *hosting, const KickCommand *command, Error *error)
{
    Row row;
    if (!find_other(hosting, command->name, &row, error))
        return false;
    if (!hosting->online || !map_get(hosting->online, hosting_world(hosting)->player.rows.id[row]))
        return error_set(error, "%s is not connected", name_of(hosting, row));
    text_append(hosting->summary, "%s is disconnected", name_of(hosting, row));
    return true;
}

/* This changes the town, so it is a command of the log's. */
static void dismiss_aliases(const Hosting *hosting, const PlayerRows *aliases)
{
    World *world = hosting_world(hosting);
    int freed = 0, firms = 0;
    FOR_EACH (alias, aliases) {
        Row steward = steward_named(world, name_of(hosting, *alias));
        if (steward != NO_ROW && freed++ < ACTS_SHOWN)
            text_append(
                hosting->summary, "%s%s", freed == 1 ? ", and no longer governs " : " or ",
                text_of(world, district, name, district_row(world->steward.district[steward])));
        firms += player_firm(world, name_of(hosting, *alias)) != NO_ROW;
        if (!hosting->preview)
            player_dismiss(world, *alias, hosting->sender);
    }
    if (firms)
        text_append(hosting->summary, ". Their firm%s sold or closed",
                    firms == 1 ? " is" : "s are");
}

enum {
    BY_THEM = 1,
    BY_OTHERS = 2,
};

static void note_user(const World *world, const Map *aliases, Id link, Id player, Map *users)
{
    Row row = table_find(&world->player.rows, player);
    uint32_t by = map_get(aliases, player)                      ? BY_THEM
                  : row == NO_ROW || !world->player.banned[row] ? BY_OTHERS
                                                                : 0;
    map_set(users, link, map_get(users, link) | by);
}

/* For each link's id, who has come by it. Others who are banned do not count. */
static Map link_users(const World *world, const PlayerRows *aliases)
{
    Map ids = {0}, users = {0};
    FOR_EACH (alias, aliases)
        map_set(&ids, world->player.rows.id[*alias], 1);
    FOR_ROWS (row, &world->player)
        note_user(world, &ids, (Id)world->player.token[row], world->player.rows.id[row], &users);
    FOR_ROWS (row, &world->arrival)
        note_user(world, &ids, (Id)world->arrival.token[row], (Id)world->arrival.player[row],
                  &users);
    map_free(&ids);
    return users;
}

static void revoke_links(const Hosting *hosting, const PlayerRows *aliases, bool even_shared)
{
    World *world = hosting_world(hosting);
    TokenTable *token = &world->token;
    Map users = link_users(world, aliases);
    int count = 0;
    FOR_ROWS (row, token) {
        Id id = token->rows.id[row];
        uint32_t by = map_get(&users, id);
        if (!(by & BY_THEM) || !link_is_live(world, row))
            continue;
        bool revokes = (by == BY_THEM || even_shared) && id != hosting->host_link;
        if (revokes)
            hosting_set_flag(hosting, &token->rows, token->revoked, row, true);
        if (count++ >= ACTS_SHOWN)
            continue;
        if (revokes)
            text_append(hosting->summary, ". Their link %u is revoked", id);
        else
            text_append(
                hosting->summary, ". They came by link %u, which %s until it is revoked", id,
                token->role[row] == ROLE_HOST ? "lets them in as the host" : "admits new names");
    }
    if (count > ACTS_SHOWN)
        text_append(hosting->summary, ". `links` has the rest of their %d", count);
    map_free(&users);
}

bool hosting_ban(const Hosting *hosting, const BanCommand *command, Error *error)
{
    PlayerRows aliases;
    if (!find_aliases(hosting, command->name, &aliases, error))
        return false;
    mark(hosting, &aliases, hosting_world(hosting)->player.banned, true, "banned");
    dismiss_aliases(hosting, &aliases);
    revoke_links(hosting, &aliases, command->revoke);
    vec_free(&aliases);
    return true;
}

bool hosting_unban(const Hosting *hosting, const UnbanCommand *command, Error *error)
{
    return mark_player(hosting, command->name, hosting_world(hosting)->player.banned, false,
                       "banned", error);
}

bool hosting_mute(const Hosting *hosting, const MuteCommand *command, Error *error)
{
    return mark_player(hosting, command->name, hosting_world(hosting)->player.muted, true, "muted",
                       error);
}

bool hosting_unmute(const Hosting *hosting, const UnmuteCommand *command, Error *error)
{
    return mark_player(hosting, command->name, hosting_world(hosting)->player.muted, false, "muted",
                       error);
}

bool hosting_free_name(const Hosting *hosting, const FreeNameCommand *command, Error *error)
{
    PlayerTable *player = &hosting_world(hosting)->player;
    Row row;
    if (!find_other(hosting, command->name, &row, error))
        return false;
    if (player->banned[row])
        return error_set(error, "%s is banned, and the ban holds by that name's key; `unban` first",
                         name_of(hosting, row));
    text_append(hosting->summary, "The next to join as %s gets the name", name_of(hosting, row));
    if (player_firm(hosting_world(hosting), name_of(hosting, row)) != NO_ROW)
        text_append(hosting->summary, ", and its firm; `dismiss firm=yes` sells that first");
    if (hosting->preview)
        return true;
    key_forget_all(hosting->access, row);
    hosting_revoke_personal_links(hosting, row);
    /* A role that the host gave to one person must not pass to whoever comes first. */
    if (player->role[row] == ROLE_HOST)
        player->role[row] = ROLE_STEWARD;
    return hosting_set_flag(hosting, &player->rows, player->role_set, row, false);
}
