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

/* Where the name is in the command's arguments, or 0. */
static size_t name_offset(CommandKind kind)
{
    switch (kind) {
    case COMMAND_admit:
        return offsetof(AdmitCommand, name);
    case COMMAND_dismiss:
        return offsetof(DismissCommand, name);
    case COMMAND_revert:
        return offsetof(RevertCommand, name);
    case COMMAND_deeds:
        return offsetof(DeedsCommand, name);
    default:
        return 0;
    }
}

bool command_names_player(const Command *command)
{
    return name_offset(command->kind) != 0;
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
    char *name = (char *)&command->as + name_offset(command->kind);
    bool admits = command->kind == COMMAND_admit;
    if (!command_names_player(command) || !*name || (!admits && is_on_record(world, name)))
        return true;
    Row row;
    if (!named_player_find(access, name, &row, error))
        return false;
    text_clean(name, PLAYER_NAME_SIZE, text_of(world, player, name, row));
    return !(admits && world->player.banned[row]) || error_set(error, "%s is banned", name);
}
