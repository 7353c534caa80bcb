/* tests/unit/any_command.h
 *
 * Commands and rules drawn from their declarations, so that a new one is tried without a line here.
 */
#pragma once
#include "tests/unit/fixtures.h"

/* Any of the town's commands from one of a few players, with arguments that are often at their
 * limits. Returns whether it applied. */
bool any_command(World *world, Luck *luck);
/* Two of those. */
bool set_any_rule(World *world, Luck *luck);
bool set_any_field(World *world, Luck *luck);
/* SECTION.KEY=VALUE for any rule that is a number or a switch, which the caller frees. */
char *any_rule(Luck *luck);
