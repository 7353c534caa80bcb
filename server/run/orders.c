#include "run/orders.h"
#include "protocol/command_line.h"

bool order_changes_town(const Command *command, Error *error)
{
    if (command_handler(command) == HANDLER_TOWN && !command_has(command, CMD_CLOCK | CMD_SAVES))
        return true;
    return error_set(error, "%s does not change the town", command_info(command->kind)->name);
}

bool order_parse(Command *command, const char *line, Error *error)
{
    return command_from_line(command, line, error) && order_changes_town(command, error);
}

bool order_of_rule(Command *command, const RuleLine *line, Error *error)
{
    char *rule = text_format("%s.%s", line->section, line->key);
    const Argument arguments[] = {{"rule", rule}, {"value", line->value}};
    bool ok =
        command_parse(command, "set_rule", (Arguments){arguments, COUNT_OF(arguments)}, error);
    free(rule);
    return ok || error_context(error, "%s", line->origin);
}

bool order_run(World *world, Player player, const Command *command, Error *error)
{
    Outcome outcome;
    return command_run(world, &(Controls){0}, player, command, &outcome) ||
           error_set(error, "%s: %s", command_info(command->kind)->name, outcome.error.text);
}
