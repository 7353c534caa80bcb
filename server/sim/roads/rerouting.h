/* server/sim/roads/rerouting.h
 *
 * New routes for the vehicles that road works have touched. Where those are too many to search for
 * in one tick, each drives on along what is left of its route (vehicle_awaits_route), and some are
 * served in each tick. How many follows from the town alone, not from the clock or what is cached.
 */
#pragma once
#include "sim/traffic/traffic.h"

/* Where a vehicle was on the ground, and how it was going. */
typedef struct {
    Id vehicle;
    Leg leg; /* The link under it, and its direction along it. */
    Pose pose;
    float speed_m_per_s;
    bool driving;
} Placement;

typedef VEC(Placement) Placements;

Placement placement_of(const World *world, Row vehicle_row);
/* Each of these awaits a route, or has lost its road and has none at all. Needs Network.occupied.
 */
void rerouting_begin(World *world, const Placements *touched);
void rerouting_advance(Traffic *traffic, World *world);
