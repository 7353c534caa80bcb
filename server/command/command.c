#include "command/handlers.h"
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
    outcome->summary[0] = outcome->error.text[0] = '\0';
    const CommandInfo *info = command_info(command->kind);
    if (player.role < info->role)
        return error_set(&outcome->error, "only the %s may use %s", enum_role.values[info->role],
                         info->name);
    switch (command->kind) {
#define COMMAND(name, ...)                                                                         \
    case COMMAND_##name:                                                                           \
        return check_##name(world, &command->as.name, outcome);
#include "protocol/commands.def"
#undef COMMAND
    default:
        abort();
    }
}

static void apply(const Scene *scene, const Command *command)
{
    switch (command->kind) {
#define COMMAND(name, ...)                                                                         \
    case COMMAND_##name:                                                                           \
        apply_##name(scene, &command->as.name);                                                    \
        break;
#include "protocol/commands.def"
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

    CommandLogTable *log = &world->command_log;
    char *args = command_to_json(command);
    Row row = table_add(&log->rows);
    log->tick[row] = world_tick(world);
    log->player[row] = table_store_text(&log->rows, player.name);
    log->command[row] = table_store_text(&log->rows, command_info(command->kind)->name);
    log->args[row] = table_store_text(&log->rows, args);
    free(args);
    world_settle(world);
    return true;
}

LoggedCommand command_logged(const World *world, Row row)
{
    const CommandLogTable *log = &world->command_log;
    return (LoggedCommand){
        log->rows.id[row], log->tick[row], table_text(&log->rows, log->player[row]),
        table_text(&log->rows, log->command[row]), table_text(&log->rows, log->args[row])};
}

bool command_repeat(World *world, const LoggedCommand *logged, Error *error)
{
    Command command;
    Outcome outcome;
    if (logged->tick != world_tick(world) || logged->seq != world->command_log.rows.next_id)
        error_set(&outcome.error, "it is out of order");
    else if (!*logged->player)
        error_set(&outcome.error, "it has no player");
    else if (command_from_json(&command, logged->command, logged->args, &outcome.error) &&
             command_run(world, &(Controls){0}, (Player){logged->player, ROLE_HOST}, &command,
                         &outcome))
        return true;
    return error_set(error, "command %u (%.40s) cannot be repeated: %s", logged->seq,
                     logged->command, outcome.error.text);
}
