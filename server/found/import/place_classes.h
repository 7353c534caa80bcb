/* server/found/import/place_classes.h
 *
 * What the shops, schools, surgeries and offices on a map are to the town. A place is known by one
 * tag, such as shop=bakery, which building.mapped_as keeps.
 */
#pragma once
#include "found/osm/data.h"
#include "world/world.h"

typedef struct {
    OsmKey key;
    BuildingKind kind;
    const char *process; /* The nearest of the default rules', or "" for none. */
    bool large;          /* It usually has a building to itself. */
    const char *values;  /* As in a TagRule. */
} PlaceClass;

typedef struct {
    const PlaceClass *type; /* NULL if the object is no place. */
    char tag[64];
    char name[256];
    Point at;
} MappedPlace;

typedef VEC(MappedPlace) MappedPlaces;

/* All but where it is. Returns whether the object is a place, and otherwise leaves it alone. */
bool place_read(const OsmData *data, const OsmObject *object, MappedPlace *place);
/* Makes the building that place. */
void place_install(const MappedPlace *place, World *world, Row building);
/* What is done in a mapped place, or NO_ROW. A process that is named as the tag's value, and is for
 * that kind of building, comes before its class's. */
Row place_process(const World *world, Row building);
