/* server/command/occupiers.h
 *
 * Those whom a deed puts out of a building: its residents, or its company or school.
 * Private to command/.
 */
#pragma once
#include "command/outcome.h"

/* Adds to the summary who is in it, if anyone. */
void occupiers_name(const World *world, Row building, Outcome *outcome);
