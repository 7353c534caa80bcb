#include "command/handlers.h"
#include "command/log.h"
#include <stdarg.h>
#include <stdio.h>

bool outcome_accept(Outcome *outcome, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(outcome->summary, sizeof outcome->summary, format, args);
    va_end(args);
    return true;
}

bool find_row(const Table *table, int64_t id, Row *row, Error *error)
{
    *row = table_find(table, (Id)id);
    return *row != NO_ROW || error_set(error, "there is no %s %u", table->info->name, (Id)id);
}

bool command_check(const World *world, Player player, const Command *command, Outcome *outcome)
{
    outcome->player = player.name;
    outcome->summary[0] = outcome->error.text[0] = '\0';
    const CommandInfo *info = command_info(command->kind);
    if (player.role < info->role)
        return error_set(&outcome->error, "only the %s may use %s", enum_role.values[info->role],
                         info->name);
    switch (command->kind) {
#define COMMAND(name, ...)                                                                         \
    case COMMAND_##name:                                                                           \
        return check_##name(world, &command->as.name, outcome);
#include "protocol/commands/town.def"
#undef COMMAND
    default:
        return error_set(&outcome->error, "%s needs a running server", info->name);
    }
}

static void apply(const Scene *scene, const Command *command)
{
    switch (command->kind) {
#define COMMAND(name, ...)                                                                         \
    case COMMAND_##name:                                                                           \
        apply_##name(scene, &command->as.name);                                                    \
        break;
#include "protocol/commands/town.def"
#undef COMMAND
    default:
        abort();
    }
}

bool command_run(World *world, Controls *controls, Player player, const Command *command,
                 Outcome *outcome)
{
    if (!command_check(world, player, command, outcome))
        return false;
    apply(&(Scene){world, controls, player}, command);
    command_log(world, player, command);
    world_settle(world);
    return true;
}
