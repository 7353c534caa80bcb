/* Making and revoking links. */
#include "host/access/hosting_commands.h"
#include "host/access/named_player.h"
#include "host/access/names.h"

enum {
    LINKS_MAX = 10000, /* Other than personal ones. */
    PERSONAL_LINKS_MAX = 50000,
    OWN_LINKS_MAX = 25, /* That one player has made. */
};

static bool issue(const Hosting *hosting, Invitation invitation, const char *kind)
{
    if (hosting->preview) {
        text_append(hosting->summary, "A new %s link", kind);
        return true;
    }
    invitation.hash = secret_hash(hosting->token.text);
    access_list_add_link(hosting->access, &invitation);
    text_append(hosting->summary, "%s",
                link_text(access_list_address(hosting->access), &hosting->token).text);
    return true;
}

bool hosting_invite(const Hosting *hosting, const InviteCommand *command, Error *error)
{
    Invitation invitation = {.role = (Role)command->role, .note = command->note};
    if (!expiry_parse(command->expires, &invitation.expires_unix_s, error))
        return error_context(error, "invite expires");
    if (access_list_count_links(hosting->access, 0) >= LINKS_MAX)
        return error_set(error, "this town has reached its limit of %d links", LINKS_MAX);
    return issue(hosting, invitation, enum_role.values[command->role]);
}

bool hosting_revoke(const Hosting *hosting, const RevokeCommand *command, Error *error)
{
    TokenTable *token = &hosting_world(hosting)->token;
    Row row = table_find(&token->rows, (Id)command->link);
    if (row == NO_ROW)
        return error_set(error, "there is no link %u; `links` lists them", (Id)command->link);
    if (command->link == hosting->host_link)
        return error_set(
            error, "you are the host by that link; `invite role=host` and use the new one first");
    text_append(hosting->summary, "Link %u is revoked", (Id)command->link);
    return hosting_set_flag(hosting, &token->rows, token->revoked, row, true);
}

void hosting_revoke_personal_links(const Hosting *hosting, Row player)
{
    World *world = hosting_world(hosting);
    FOR_ROWS (row, &world->token) {
        if (link_owner(world, row) == player && !world->token.revoked[row])
            hosting_set_flag(hosting, &world->token.rows, world->token.revoked, row, true);
    }
}

static bool issue_personal(const Hosting *hosting, Row player, bool replace)
{
    if (replace)
        hosting_revoke_personal_links(hosting, player);
    Invitation invitation = {.role = ROLE_OBSERVER,
                             .note = "",
                             .player = hosting_world(hosting)->player.rows.id[player]};
    return issue(hosting, invitation, "personal");
}

static bool find_owner(const Hosting *hosting, const char *name, Row *row, Error *error)
{
    if (!named_player_find(hosting->access, name, row, error))
        return false;
    if (name_is_host(name))
        return error_set(error, "only a host link opens the name %s; `invite role=host` makes one",
                         HOST_NAME);
    return !hosting_world(hosting)->player.banned[*row] ||
           error_set(error, "%s is banned; `unban` them first", name);
}

bool hosting_personal_link(const Hosting *hosting, const PersonalLinkCommand *command, Error *error)
{
    const World *world = hosting_world(hosting);
    Row player;
    if (!find_owner(hosting, hosting->sender, &player, error))
        return false;
    if (access_list_count_links(hosting->access, world->player.rows.id[player]) >= OWN_LINKS_MAX)
        return error_set(error,
                         "you have had your limit of %d personal links; ask the host for one",
                         OWN_LINKS_MAX);
    if (world->token.rows.count - access_list_count_links(hosting->access, 0) >= PERSONAL_LINKS_MAX)
        return error_set(
            error, "this town has reached its limit of %d personal links; ask the host for one",
            PERSONAL_LINKS_MAX);
    return issue_personal(hosting, player, command->replace);
}

bool hosting_link_for(const Hosting *hosting, const LinkForCommand *command, Error *error)
{
    Row player;
    return find_owner(hosting, command->name, &player, error) &&
           issue_personal(hosting, player, command->replace);
}
