/* server/command/rail_warning.h
 *
 * Private to command/.
 */
#pragma once
#include "command/outcome.h"

/* Names the lines that now run over any of these: the ids of tracks or, in the street, the chains
 * of the network. */
void warn_of_lines_over(const World *world, Guideway guideway, const Map *ways, Outcome *outcome);
