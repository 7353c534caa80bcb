/* server/found/import/rail_feed.h
 *
 * Track for a timetable's rail line where the map has none. It is double, and a tunnel for a metro
 * or else a viaduct, as nothing is known of what it crosses.
 */
#pragma once
#include "world/tracks.h"

/* Takes a settled world, and leaves it so. `names` has one for each stop, or NULL for one that is
 * no station. The shape may be empty, or run on beyond the stops. Returns whether trains can now
 * run through them all. */
bool rail_provide(World *world, TrainKind kind, Points stops, const char *const *names,
                  Points shape);
