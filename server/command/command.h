/* server/command/command.h
 *
 * The one way in which anything outside changes a town. Checking changes nothing and gives the
 * preview; a command that passes is applied in the same breath, between ticks, and cannot fail.
 */
#pragma once
#include "command/check.h"
#include "command/log.h"

/* Checks, applies and settles the world, for the caretaker, whose commands no log needs. */
bool command_perform(World *world, Player player, const Command *command, Outcome *outcome);
/* Checks, applies, adds a row to command_log and settles the world. */
bool command_run(World *world, Controls *controls, Player player, const Command *command,
                 Outcome *outcome);
/* Runs a logged command again, on a world that has reached its tick. */
bool command_repeat(World *world, const LoggedCommand *logged, Error *error);
