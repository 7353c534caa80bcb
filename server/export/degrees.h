/* server/export/degrees.h
 *
 * From the town's plane back to the globe.
 */
#pragma once
#include "world/world.h"

/* Undoes the importer's stereographic projection, and gives (longitude, latitude). Longitudes run
 * on past 180 degrees from the town's own. A generated town lies at 0 N, 0 E. */
Point degrees_of(const World *world, Point at);
