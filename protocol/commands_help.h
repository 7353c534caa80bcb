/* protocol/commands_help.h
 *
 * The commands as a list in a page of help, for the place COMMAND of its usage.
 */
#pragma once
#include "common/help.h"

void help_add_commands(Help *help);
