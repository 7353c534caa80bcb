/* server/sim/air/steering.h
 *
 * Chooses the next straight stretch for one of the town's drones. Each clears every building, and
 * lasts a whole number of ticks.
 */
#pragma once
#include "world/world.h"

typedef struct {
    Vector velocity;
    int64_t ticks;
} Stretch;

/* Up, across or down, towards the pad above a point. It has no ticks once the drone is there. */
Stretch steering_onward(const World *world, Vector from, Point goal);
/* Out of the way of an encounter at this time: the least turn that leaves room, or else the one
 * that leaves most. */
Stretch steering_away(World *world, Row agent, double time_s);
