#include "command/orders.h"
#include "command/command.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ORDER_BYTES = 400
};

/* The command points into the line. */
static bool parse(char *line, Command *command, Error *error)
{
    char *words[COMMAND_MAX_ARGUMENTS];
    const char *name = strsep(&line, " ");
    size_t count = 0;
    while (line)
        words[count++] = strsep(&line, strchr(line, '=') == strrchr(line, '=') ? "" : " ");

    Argument storage[COMMAND_MAX_ARGUMENTS];
    Arguments arguments;
    return arguments_split(&arguments, storage, words, count, error) &&
           command_parse(command, name, arguments, error);
}

bool caretaker_order(World *world, const char *format, ...)
{
    char line[ORDER_BYTES];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    Command command;
    Outcome outcome;
    return parse(line, &command, &outcome.error) &&
           command_perform(world, (Player){CARETAKER_NAME, ROLE_STEWARD}, &command, &outcome);
}

bool order_is_possible(const World *world, const char *line)
{
    char copy[ORDER_BYTES];
    snprintf(copy, sizeof copy, "%s", line);
    Command command;
    Outcome outcome;
    return parse(copy, &command, &outcome.error) &&
           command_check(world, (Player){HOST_NAME, ROLE_HOST}, &command, &outcome) &&
           !outcome.unchanged;
}
