/* server/sim/roads/road_works.h
 *
 * Keeps every traveller accounted for across any change to the roads:
 *
 *     RoadWorks works = road_works_begin(world);
 *     ...change nodes, links and bans, touching no vehicle...
 *     road_works_end(world, &works);
 *
 * A vehicle on a road that did not change drives on undisturbed, by a new route if it needs one.
 * Any other is put on the lane that is now where it was, or waits at the kerb there. With no such
 * lane, or no way on from it, its driver or passengers walk, and that is counted as unroutable.
 * Where many need routes, they get them over the next ticks (rerouting.h).
 */
#pragma once
#include "sim/roads/rerouting.h"

typedef struct {
    Leg key;
    uint32_t shape_hash, exits_hash;
} OldRoad;

typedef struct {
    Placements placements;
    VEC(OldRoad) roads;
} RoadWorks;

/* Takes a settled world. */
RoadWorks road_works_begin(World *world);
/* Settles the world, and gives every building whose link is gone, or that had none, a door. */
void road_works_end(World *world, RoadWorks *works);
