/* server/found/import/stages.h
 *
 * The stages of an import, in the order in which they run. Each relies on those before it.
 */
#pragma once
#include "base/progress.h"
#include "found/import/projection.h"
#include "found/place_classes.h"
#include "world/world.h"

/* How many objects of a kind the map has, and how many of those have no shape in it at all. */
typedef struct {
    size_t all, shapeless;
} ShapeCount;

static inline void count_shape(ShapeCount *count, bool has_shape)
{
    count->all++;
    count->shapeless += !has_shape;
}

typedef struct {
    World *world;
    const OsmData *data;
    Progress *progress;
    MappedPlaces *unhoused;
    Projection projection; /* Set by import_roads. */
    Box frame;             /* Likewise: the roads and a margin. Areas are cut to it. */
    VEC(Row) stop_signs;   /* Likewise: the nodes that have one. */
    size_t joined_refs;    /* How many nodes the relations have used so far. */
    ShapeCount roads, buildings, areas, multipolygons;
} Import;

/* Fails if there are no roads, or they reach beyond MAP_LIMIT_M. */
bool import_roads(Import *import, Error *error);
/* These two read the road graph. */
void import_stop_signs(Import *import);
void import_restrictions(Import *import);
/* Also takes its reserve from any link that has a building there. */
void import_buildings(Import *import);
void import_areas(Import *import);
void import_sea(Import *import);
void import_rivers(Import *import);
