/* server/sim/air/register.h
 *
 * Changes agents, and keeps the register of encounters true to them. It holds every pair that has
 * yet to be at its nearest, will then be within `air.near_miss_m`, and will be so before either's
 * box ends; up to `air.encounters` of them.
 */
#pragma once
#include "world/air_agents.h"

Row agent_launch(World *world, Callsign callsign, Vector at, Vector velocity);
/* Drops its encounters and foresees them anew, unless the velocity is what it was. */
void agent_steer(World *world, Row row, Vector velocity);
void agent_remove(World *world, Row row);

/* How near a flight would come to any agent but one (or NO_ROW), from its since_s until a time
 * within the horizon; `enough_m` if no nearer than that. */
double air_room_m(World *world, Row except, const Flight *flight, double until_s, double enough_m);

/* Renews the boxes that are half a horizon old, and removes agents that have left the map. */
void register_roll(World *world);
/* Announces the warnings and the encounters that are due. */
void register_announce(World *world);
