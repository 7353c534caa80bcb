/* server/sim/rail/track_works.h
 *
 * Keeps every train accounted for across any change to the tracks:
 *
 *     TrackWorks works = track_works_begin(world);
 *     ...change tracks and their nodes, touching no train...
 *     track_works_end(world, &works);
 *
 * Each goes on from where it is, by whatever way now leads through its remaining stops. One that
 * has none, or is now in another's way for good, is stranded.
 */
#pragma once
#include "world/tracks.h"

typedef struct {
    Id train;
    TrainState state;
    Pose rear;
} TrainPlace;

typedef VEC(TrainPlace) TrackWorks;

/* Takes a settled world. */
TrackWorks track_works_begin(World *world);
/* Removes the nodes that have no track, and settles the world. */
void track_works_end(World *world, TrackWorks *works);
