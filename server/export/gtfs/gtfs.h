/* server/export/gtfs/gtfs.h
 *
 * A town's lines as one GTFS feed, which imports again, on the same map, to the same timetable.
 */
#pragma once
#include "world/world.h"
#include <stdio.h>

/* `agency` runs the lines that name none. The caller checks the stream for errors. */
bool gtfs_write(const World *world, const char *agency, FILE *out, Error *error);
