/* server/world/air_buildings.h
 *
 * Buildings as drones see them: upright walls and a flat roof, to be kept `drones.clearance_m`
 * away. Nothing overhangs, so the way straight up from a clear point is clear.
 */
#pragma once
#include "world/world.h"

#define STOREY_M 3.0

static inline double building_height_m(const World *world, Row building)
{
    return world->building.floors[building] * STOREY_M;
}

/* The height of the tallest building that a straight path does not clear, or 0 if it is clear. */
double air_obstacle_m(const World *world, Vector from, Vector to);
/* The height above a point at which a drone takes off or sets its parcel down. */
double air_pad_m(const World *world, Point point);
