/* server/command/cut_off_warning.h
 *
 * Tells a player what a change to the roads would cut off. Private to command/.
 */
#pragma once
#include "command/outcome.h"
#include "sim/roads/reachability.h"

/* Fills in the outcome's warning, if any home, firm or bus line would be. */
void warn_of_cut_offs(const World *world, const PartChanges *changes, Outcome *outcome);
/* Likewise, for the removal of some parts. */
void warn_of_removal(const World *world, const Selection *removed, Outcome *outcome);
/* How many bytes of a summary come before any warning. */
int summary_before_warning(const char *summary);
