/* tests/unit/streets.h
 *
 * Puts traffic on hand-built roads, and watches it.
 */
#pragma once
#include "sim/traffic/lanes.h"
#include "tests/unit/fixtures.h"

/* The node within a metre of a point. */
Id node_at(const World *world, double x, double y);
/* Adds trips between the nodes at two points, one every so many ticks. */
void send_trips(World *world, int count, int every_ticks, VehicleKind kind, Point from, Point to);
/* Ticks until nothing is left to travel, checking every invariant on the way. Returns the ticks. */
int64_t run_until_empty(World *world, int64_t most_ticks);
/* A car standing in lane 0, that drives these roads and then stops. */
Row stand_car(World *world, const Leg *keys, size_t count, float offset_m);
