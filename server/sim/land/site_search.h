/* server/sim/land/site_search.h
 *
 * Looks for places to build, as a steward would on the map. It changes nothing.
 */
#pragma once
#include "base/luck.h"
#include "sim/land/lots.h"

typedef struct {
    Row district;
    Point near;
    Luck *luck;
} SiteSearch;

/* A vacant lot for this kind of building in the district, about the nearest there is. A home that
 * stands shut counts as one for a house. */
bool find_lot(const World *world, const SiteSearch *terms, BuildingKind kind, Point *found);

typedef struct {
    Point points[3];
} Street;

typedef VEC(Street) Streets;

/* Replaces `streets` with up to three that could be laid together from about the nearest point of
 * the district where there is room for one. */
void find_streets(const World *world, const SiteSearch *terms, Streets *streets);
/* The middle of where people live. */
Point find_town_centre(const World *world);
