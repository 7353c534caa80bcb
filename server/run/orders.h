/* server/run/orders.h
 *
 * Commands as people write them: a name and KEY=VALUE words, quoted as in a shell.
 */
#pragma once
#include "command/command.h"

typedef struct {
    const char *name;
    Arguments arguments; /* Points into the Order, so do not copy one. */
    Argument storage[COMMAND_MAX_ARGUMENTS];
    char **words;
} Order;

/* Free it whether or not this succeeds. */
bool order_split(Order *order, const char *line, Error *error);
void order_free(Order *order);

/* Parses a line, which must be a command that changes the town. */
bool order_parse(Command *command, const char *line, Error *error);
bool order_changes_town(const Command *command, Error *error);
/* Runs it through the command log. */
bool order_run(World *world, Player player, const Command *command, Error *error);

/* Cuts the next command from a list with line breaks or unquoted | between; NULL at its end. */
char *orders_next(char **rest);
