/* server/sim/receivership.h
 *
 * A district that stays insolvent is taken from its stewards, after warnings. The caretaker keeps
 * it for some days, or to the end of a season, in which those stewards may govern nowhere else.
 */
#pragma once
#include "world/society.h"

/* Midnights until it is taken over, if it stays insolvent; 0 if it is solvent or safe from that. */
uint32_t takeover_days_left(const World *world, Row district);
/* Days until a player may take it again; 0 if that is nothing to do with debt. */
uint32_t receivership_days_left(const World *world, Row district);
/* The district that a player has lost in the running season, or NO_ROW. */
Row district_lost_by(const World *world, const char *player);
void receivership_close_day(World *world);
