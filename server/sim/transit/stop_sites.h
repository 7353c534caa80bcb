/* server/sim/transit/stop_sites.h
 *
 * Where a stop that is asked for at a point will stand, and what it is called.
 */
#pragma once
#include "world/transit.h"

typedef struct {
    Point at;
    Id stop; /* One that is there already, or 0. */
} StopSite;

/* No further out than the edge of its street. */
Point stop_beside_street(const World *world, VehicleKind kind, Point at);
/* A refusal is a predicate, such as "has no station within 160 m". */
bool stop_site_find(const World *world, TransitMode mode, Guideway guideway, Point asked,
                    StopSite *site, Error *error);
/* The id of its stop, which is added unless it is there. */
Id stop_site_take(World *world, StopSite site, Guideway guideway);
/* That of a street nearby, or else of the district. */
const char *place_name_for_stop(const World *world, Point at);
/* Its own, or else that. */
const char *stop_name(const World *world, Row stop);
