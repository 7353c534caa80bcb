/* server/sim/life/plans/planning.h
 *
 * Making the day's plans, a household at a time: work and school first, then those who have to be
 * taken, what has to be bought, and leisure.
 */
#pragma once
#include "sim/people/duty.h"

/* For everyone in a slice of the households. Whoever is still out comes home first. */
void plans_make(World *world, Slice slice);
/* After a change to jobs, schools or closures: those who have not set out today plan again, if one
 * of their household now has a duty that their plan lacks. */
void plans_mend(World *world);
/* Gives a town that had no plans one for what is left of today. */
void plans_upgrade(World *world);
