/* server/command/occupiers.h
 *
 * Those whom a deed puts out of a building: its residents, or its company or school. They come back
 * as far as they still exist. Private to command/.
 */
#pragma once
#include "command/reversal.h"

/* Adds to the summary who is in it, if anyone. */
void occupiers_name(const World *world, Row building, Outcome *outcome);
/* Moves those in the relics into an empty building: the company with its stock, cash and staff, the
 * school with its pupils, and the households. */
void occupiers_return(const Reversal *reversal, Rollback *rollback, Row building);

/* For a deed that opened a school, or changed its level. They pass over any other. */
bool school_can_reverse(const Reversal *reversal, const World *world, Error *error);
void school_reverse(const Reversal *reversal, Rollback *rollback);
