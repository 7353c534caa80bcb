#include "command/log.h"
#include <string.h>

void command_log_append(World *world, const LoggedCommand *logged)
{
    CommandLogTable *log = &world->command_log;
    Row row = table_add(&log->rows);
    log->tick[row] = world_tick(world);
    log->player[row] = table_store_text(&log->rows, logged->player);
    log->command[row] = table_store_text(&log->rows, logged->command);
    log->args[row] = table_store_text(&log->rows, logged->args);
}

void command_log(World *world, Player player, const Command *command)
{
    char *args = command_to_json(command);
    command_log_append(world, &(LoggedCommand){.player = player.name,
                                               .command = command_info(command->kind)->name,
                                               .args = args});
    free(args);
}

LoggedCommand command_logged(const World *world, Row row)
{
    const CommandLogTable *log = &world->command_log;
    return (LoggedCommand){
        log->rows.id[row], log->tick[row], table_text(&log->rows, log->player[row]),
        table_text(&log->rows, log->command[row]), table_text(&log->rows, log->args[row])};
}

static bool is_text(const char *text)
{
    return text_length(text, strlen(text)) > 0;
}

bool command_is_next(const World *world, const LoggedCommand *logged, Error *error)
{
    if (logged->tick != world_tick(world) || logged->seq != world->command_log.rows.next_id)
        return error_set(error, "it is out of order");
    return (is_text(logged->player) && is_text(logged->command) && is_text(logged->args)) ||
           error_set(error, "it lacks its player, its name or its arguments");
}

bool command_refuse_repeat(const LoggedCommand *logged, const Error *why, Error *error)
{
    return error_set(error, "command %u (%.40s) cannot be repeated: %s", logged->seq,
                     logged->command, why->text);
}
