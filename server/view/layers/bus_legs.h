/* server/view/layers/bus_legs.h
 *
 * The way that vehicles would now take to each stop from the one before. Only so many are found in
 * a frame, so that no number of lines makes one long. Private to view/.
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
    uint64_t changes; /* Of the lines, when they were listed. */
    int64_t tick;     /* When they were last all made due. */
    size_t next, due; /* So many are still to be routed, going round from there. */
} BusLegs;

/* Call it once a frame, before the world's edits are cleared. Edits are always followed, and
 * changes in congestion when asked. Says whether any leg may differ. */
bool bus_legs_update(BusLegs *all, const World *world, bool follow_traffic);
void bus_legs_free(BusLegs *all);
