#include "host/access/named_player.h"
#include "command/authority.h"
#include "command/deeds.h"
#include "world/society.h"

bool named_player_find(const AccessList *access, const char *name, Row *row, Error *error)
{
    const World *world = access->town->world;
    *row = access_list_find_player(access, name);
    if (*row != NO_ROW)
        return true;
    Nearest nearest = {.word = name};
    FOR_ROWS (other, &world->player)
        nearest_offer(&nearest, text_of(world, player, name, other));
    return nearest.best && nearest.edits <= 2
               ? error_set(error, "nobody called %s has joined; did you mean %s?", name,
                           nearest.best)
               : error_set(error, "nobody called %s has joined", name);
}

static const Parameter *player_parameter(const Command *command)
{
    FOR_EACH (parameter, command_info(command->kind)) {
        if (parameter->use == USE_PLAYER || parameter->use == USE_ACTIVE_PLAYER)
            return parameter;
    }
    return NULL;
}

bool command_names_player(const Command *command)
{
    return player_parameter(command) != NULL;
}

/* The caretaker, a scenario and the players of the town that this is a fork of have not joined. */
static bool is_on_record(const World *world, const char *name)
{
    FOR_ROWS (row, &world->deed) {
        if (deed_is_by(world, row, name))
            return true;
    }
    return !is_a_player(name) || steward_named(world, name) != NO_ROW;
}

bool named_player_resolve(const AccessList *access, Command *command, Error *error)
{
    const World *world = access->town->world;
    const Parameter *parameter = player_parameter(command);
    if (!parameter || command_handler(command) == HANDLER_ACCESS)
        return true;
    char *name = command_value(command, parameter);
    bool active = parameter->use == USE_ACTIVE_PLAYER;
    if (!*name || (!active && is_on_record(world, name)))
        return true;
    Row row;
    if (!named_player_find(access, name, &row, error))
        return false;
    text_clean(name, PLAYER_NAME_SIZE, text_of(world, player, name, row));
    return !(active && world->player.banned[row]) || error_set(error, "%s is banned", name);
}
