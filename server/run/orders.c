#include "run/orders.h"
#include <popt.h>
#include <string.h>

bool order_split(Order *order, const char *line, Error *error)
{
    *order = (Order){0};
    int count = 0;
    const char **words = NULL;
    if (poptParseArgvString(line, &count, &words) != 0)
        return error_set(error, "'%.60s' is not a command such as set_tax percent=20", line);
    order->words = (char **)words;
    order->name = words[0];
    return arguments_split(&order->arguments, order->storage, order->words + 1, (size_t)count - 1,
                           error);
}

void order_free(Order *order)
{
    free((void *)order->words);
}

bool order_changes_town(const Command *command, Error *error)
{
    switch (command->kind) {
#define COMMAND(name, ...) case COMMAND_##name:
#include "protocol/commands/town.def"
#undef COMMAND
        if (command->kind != COMMAND_set_speed && command->kind != COMMAND_pause &&
            command->kind != COMMAND_resume && command->kind != COMMAND_save)
            return true;
        break;
    default:
        break;
    }
    return error_set(error, "%s does not change the town", command_info(command->kind)->name);
}

bool order_parse(Command *command, const char *line, Error *error)
{
    Order order;
    bool ok = order_split(&order, line, error) &&
              command_parse(command, order.name, order.arguments, error) &&
              order_changes_town(command, error);
    order_free(&order);
    return ok;
}

bool order_run(World *world, Player player, const Command *command, Error *error)
{
    Outcome outcome;
    return command_run(world, &(Controls){0}, player, command, &outcome) ||
           error_set(error, "%s: %s", command_info(command->kind)->name, outcome.error.text);
}

char *orders_next(char **rest)
{
    while (*rest) {
        char *line = *rest, *end = line, quote = '\0';
        for (; *end && *end != '\n' && (quote || *end != '|'); end++) {
            if (*end == '\\' && end[1])
                end++;
            else if (*end == quote)
                quote = '\0';
            else if (!quote && (*end == '"' || *end == '\''))
                quote = *end;
        }
        *rest = *end ? end + 1 : NULL;
        *end = '\0';
        line = text_trim(line);
        if (*line)
            return line;
    }
    return NULL;
}
