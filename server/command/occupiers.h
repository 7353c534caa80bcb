/* server/command/occupiers.h
 *
 * Those whom a deed puts out of a building: its residents, or the companies or school in it and in
 * its parts. Private to command/.
 */
#pragma once
#include "command/outcome.h"

/* Adds to the summary who is in it, if anyone. */
void occupiers_name(const World *world, Row building, Outcome *outcome);
