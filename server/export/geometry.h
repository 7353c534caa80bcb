/* server/export/geometry.h
 *
 * A town's shapes as GeoJSON geometries (RFC 7946): in longitude and latitude, valid as simple
 * features, wound by the right-hand rule, and cut at the antimeridian. A shape that is too small
 * for the coordinates' seven decimals becomes a point.
 */
#pragma once
#include "world/world.h"
#include <jansson.h>

typedef struct Geometries Geometries;

typedef struct {
    const Points *items;
    size_t count;
} Holes;

Geometries *geometries_new(const World *world);
/* Returns false if any of the geometries could not be worked out. */
bool geometries_end(Geometries *geometries, Error *error);

json_t *geometry_of_line(Geometries *geometries, Points line);
/* The rings may cross themselves and each other. */
json_t *geometry_of_polygon(Geometries *geometries, Points outline, Holes holes);
/* Of all the geometries so far, or NULL if there are none. */
json_t *geometries_bbox(const Geometries *geometries);
