#include "command/handlers.h"

bool find_row(const Table *table, int64_t id, Row *row, Error *error)
{
    *row = table_find(table, (Id)id);
    return *row != NO_ROW || error_set(error, "there is no %s %u", table->info->name, (Id)id);
}

bool command_check_terms(const World *world, const Command *command, Outcome *outcome)
{
    switch (command->kind) {
#define TOWN_COMMAND(name, ...)                                                                    \
    case COMMAND_##name:                                                                           \
        return check_##name(world, &command->as.name, outcome);
#include "protocol/commands.def"
    default:
        return error_set(&outcome->error, "%s needs a running server",
                         command_info(command->kind)->name);
    }
}

void command_apply(const Scene *scene, const Command *command)
{
    switch (command->kind) {
#define TOWN_COMMAND(name, ...)                                                                    \
    case COMMAND_##name:                                                                           \
        apply_##name(scene, &command->as.name);                                                    \
        break;
#include "protocol/commands.def"
    default:
        abort();
    }
}
