/* server/command/check.h
 *
 * Whether a player may give a command, and what it would do and cost. It changes nothing.
 */
#pragma once
#include "command/outcome.h"

bool command_check(const World *world, Player player, const Command *command, Outcome *outcome);
/* Whether the land and the roads allow it, whoever pays, and it would change something. */
bool command_is_possible(const World *world, const Command *command);
