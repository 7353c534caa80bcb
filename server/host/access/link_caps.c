#include "host/access/link_caps.h"
#include "host/access/hosting_commands.h"
#include "sim/economy/entrepreneurs.h"

Row link_cap_of(const World *world, Id link)
{
    FOR_ROWS (row, &world->link_cap) {
        if (world->link_cap.token[row] == link)
            return row;
    }
    return NO_ROW;
}

static bool came_by(const AccessList *access, const char *name, Id link)
{
    Row player = access_list_find_player(access, name);
    return player != NO_ROW && access->town->world->player.token[player] == link;
}

static uint32_t count_districts(const AccessList *access, Id link)
{
    const World *world = access->town->world;
    uint64_t held = 0;
    FOR_ROWS (row, &world->steward) {
        if (came_by(access, text_of(world, steward, player, row), link))
            held |= UINT64_C(1) << district_row(world->steward.district[row]);
    }
    return (uint32_t)__builtin_popcountll(held);
}

static uint32_t count_stakes(const AccessList *access, Id link)
{
    const World *world = access->town->world;
    uint32_t count = 0;
    FOR_ROWS (row, &world->entrepreneur)
        count += world->entrepreneur.stakes[row] &&
                 came_by(access, text_of(world, entrepreneur, player, row), link);
    return count;
}

/* Somebody with no district takes one by asking for it, or by building in it. */
static bool takes_district(const World *world, const char *name, const Command *command)
{
    return steward_named(world, name) == NO_ROW &&
           (command->kind == COMMAND_take_district || command->kind == COMMAND_redo ||
            command_has(command, CMD_DEED) || command_handler(command) == HANDLER_SKETCH);
}

static bool takes_first_stake(const World *world, const char *name, const Command *command)
{
    if (command->kind != COMMAND_found_company || player_firm(world, name) != NO_ROW)
        return false;
    Row row = entrepreneur_named(world, name);
    return row == NO_ROW || !world->entrepreneur.stakes[row];
}

bool link_caps_allow(const AccessList *access, Row player, const Command *command, Error *error)
{
    const World *world = access->town->world;
    const char *name = text_of(world, player, name, player);
    Id link = (Id)world->player.token[player];
    Row cap = link_cap_of(world, link);
    if (cap == NO_ROW)
        return true;
    uint32_t districts = world->link_cap.districts[cap], stakes = world->link_cap.stakes[cap];
    /* In a co-operative game, all who build share the one district. */
    bool is_full = world->district.rows.count == 1 ? districts == 0
                                                   : count_districts(access, link) >= districts;
    if (takes_district(world, name, command) && is_full)
        return error_set(error,
                         "the host lets the players of your link govern %u district%s; ask a "
                         "steward to admit you, or the host to raise it with cap_link",
                         districts, districts == 1 ? "" : "s");
    return !takes_first_stake(world, name, command) || count_stakes(access, link) < stakes ||
           error_set(error,
                     "the host gives the players of your link %u stake%s; ask the host to raise "
                     "it with cap_link",
                     stakes, stakes == 1 ? "" : "s");
}

bool hosting_cap_link(const Hosting *hosting, const CapLinkCommand *command, Error *error)
{
    World *world = hosting_world(hosting);
    Id link = (Id)command->link;
    Row token = find_of(world, token, link), row = link_cap_of(world, link);
    if (token == NO_ROW || world->token.player[token])
        return error_set(error, "there is no link %u; `links` lists them", link);
    text_append(hosting->summary,
                "The players of link %u may have %d districts and %d stakes; they have %u and %u",
                link, (int)command->districts, (int)command->stakes,
                count_districts(hosting->access, link), count_stakes(hosting->access, link));
    if (hosting->preview)
        return true;
    row = row == NO_ROW ? table_add(&world->link_cap.rows) : row;
    world->link_cap.token[row] = link;
    world->link_cap.districts[row] = (uint32_t)command->districts;
    world->link_cap.stakes[row] = (uint32_t)command->stakes;
    access_list_note(hosting->access, &world->link_cap.rows, row);
    return true;
}
