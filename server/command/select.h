/* server/command/select.h
 *
 * From a command's arguments to the links that it acts on.
 */
#pragma once
#include "protocol/commands.h"
#include "sim/roads/selection.h"

/* It finds none for a command that takes none. Free it with vec_free either way. */
bool command_select(const World *world, const Command *command, Selection *selection, Error *error);
/* Both ends of each part in turn, or of each stretch of a line that it draws; or none if they
 * cannot be found. The caller frees the list. */
PointList command_selected_ends(const World *world, const Command *command);
