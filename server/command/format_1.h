/* server/command/format_1.h
 *
 * The commands in a journal of format 1. They were acknowledged, so each must do what it did then,
 * also where its name has since come to mean more. No replay can repeat that.
 */
#pragma once
#include "command/log.h"

/* Like command_repeat, and the log gets the command as it was written. */
bool command_repeat_format_1(World *world, const LoggedCommand *logged, Error *error);
