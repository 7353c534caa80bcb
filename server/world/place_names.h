/* server/world/place_names.h
 *
 * The names that a map of the town shows: one for each building that has any.
 */
#pragma once
#include "world/world.h"

typedef struct {
    Id building;
    const char *name; /* Holds until the world changes. */
    BuildingKind kind;
    Point at;
    double prominence_m; /* The width of the widest view that wants it. */
} PlaceName;

typedef VEC(PlaceName) PlaceNames;

/* In order of id. The caller frees the list. */
PlaceNames place_names_in(const World *world, Box box);
