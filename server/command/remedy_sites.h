/* server/command/remedy_sites.h
 *
 * Remedies that take land: zoning, buildings, parks and streets. Each is false if there is none.
 */
#pragma once
#include "command/check.h"
#include "sim/land/site_search.h"

typedef struct {
    SiteSearch terms;
    const char *offered; /* The remedy so far, as a line. */
} RoomSearch;

/* The street on offer while that will do, or else another. */
bool keep_or_suggest_street(const World *world, const RoomSearch *search, Command *remedy);
/* Room for a park near enough to serve: a lot on a street or, failing that, any open ground. */
bool find_park_site(const World *world, const SiteSearch *terms, Point *found);
/* Zoning for it, building it or, first, a street to put it on. */
bool suggest_room(const World *world, const RoomSearch *search, BuildingKind kind, Command *remedy);
/* Whether room has been made for this kind, and is not yet in use. */
bool has_room_waiting(const World *world, Row district, Point near, BuildingKind kind);
/* As suggest_room, unless some is waiting. */
bool suggest_more_room(const World *world, const RoomSearch *search, BuildingKind kind,
                       Command *remedy);
/* A park that keeps dirt and noise from a home, unless it has one. */
bool screen_with_park(const World *world, const RoomSearch *search, Row home, Command *remedy);
bool rebuild_ruin(const World *world, Id building, Command *remedy);
/* The shortest road that joins a building's piece of road to the town's. */
bool reconnect(const World *world, Row building, Command *remedy);
