/* server/view/bus_legs.h
 *
 * The way that buses would take to each stop from the one before. After an edit the ways are found
 * again, a few in each frame, so that no number of lines makes a frame long. Private to view/.
 */
#pragma once
#include "world/course.h"

typedef struct {
    Id stop, line;
    PointList path;
} BusLeg;

/* Zeroed, it is ready. */
typedef struct {
    VEC(BusLeg) legs; /* In order of stop id. */
    size_t next, due; /* So many are still to be routed, going round from there. */
} BusLegs;

/* Call it once a frame, before the world's edits are cleared. Says whether any leg may differ. */
bool bus_legs_update(BusLegs *all, const World *world);
void bus_legs_free(BusLegs *all);
