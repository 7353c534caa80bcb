/* server/found/transit/sources.h
 *
 * Gives a new town its lines. Each call takes a world with its map, and adds to the report.
 */
#pragma once
#include "found/gtfs/feeds.h"
#include "found/import/routes.h"
#include "found/transit/report.h"
#include "world/world.h"

void transit_from_feeds(World *world, const Feeds *feeds, TransitReport *report,
                        Progress *progress);
/* From its route relations, and along its railways to the stations that those leave unserved. */
void transit_from_map(World *world, const MappedRoutes *routes, TransitReport *report);
