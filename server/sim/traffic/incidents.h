/* server/sim/traffic/incidents.h
 *
 * Troubles on the roads, counted for the day and recorded for the players.
 */
#pragma once
#include "world/world.h"

/* A ring of so many vehicles was broken by this one. */
void incident_gridlock(World *world, IncidentKind kind, Row vehicle, uint32_t vehicles);
/* A journey found no way to here. */
void incident_unreachable(World *world, Point destination);
