/* server/run/orders.h
 *
 * The commands that scenarios, sketches and forks give a town.
 */
#pragma once
#include "command/command.h"

/* Parses a line, which must be a command that changes the town. */
bool order_parse(Command *command, const char *line, Error *error);
/* The command that sets this line of a rules file. */
bool order_of_rule(Command *command, const RuleLine *line, Error *error);
bool order_changes_town(const Command *command, Error *error);
/* Runs it through the command log. */
bool order_run(World *world, Player player, const Command *command, Error *error);
