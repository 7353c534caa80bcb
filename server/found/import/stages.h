/* server/found/import/stages.h
 *
 * The stages of an import, in the order in which they run. Each relies on those before it.
 */
#pragma once
#include "base/progress.h"
#include "found/import/localities.h"
#include "found/import/place_classes.h"
#include "found/import/projection.h"
#include "found/import/routes.h"
#include "world/world.h"

/* The map's areas and tracks reach this far beyond its roads. */
#define FRAME_MARGIN_M 500.0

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
    Id *node_ids;          /* Likewise: by position among the map's nodes; 0 for one on no way. */
    Map kept_ways; /* Likewise: by the id of a way that doubles another, that one's position plus
                      one. */
    size_t joined_refs; /* How many nodes the relations have used so far. */
    ShapeCount roads, buildings, areas, multipolygons;
} Import;

/* The row of one of the map's nodes, which may be NULL; NO_ROW if it is on no way. */
static inline Row import_node_row(const Import *import, const OsmObject *node)
{
    return node ? (Row)import->node_ids[node - import->data->objects[OSM_NODE].items] - 1 : NO_ROW;
}

void import_driving_side(Import *import);
/* Fails if there are no roads, or they reach beyond MAP_LIMIT_M. */
bool import_roads(Import *import, Error *error);
/* These two read the graph's arms. */
void import_node_tags(Import *import);
void import_restrictions(Import *import);
/* Also takes its reserve from any link that has a building there. */
void import_buildings(Import *import);
void import_localities(Import *import, Localities *localities);
void import_routes(Import *import, MappedRoutes *routes);
void import_areas(Import *import);
void import_rails(Import *import);
void import_car_parks(Import *import);
void import_sea(Import *import);
void import_rivers(Import *import);
