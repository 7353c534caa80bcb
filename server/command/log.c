#include "command/log.h"

void command_log(World *world, Player player, const Command *command)
{
    CommandLogTable *log = &world->command_log;
    char *args = command_to_json(command);
    Row row = table_add(&log->rows);
    log->tick[row] = world_tick(world);
    log->player[row] = table_store_text(&log->rows, player.name);
    log->command[row] = table_store_text(&log->rows, command_info(command->kind)->name);
    log->args[row] = table_store_text(&log->rows, args);
    free(args);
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
