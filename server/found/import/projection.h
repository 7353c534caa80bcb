/* server/found/import/projection.h
 *
 * From the globe to the town's plane. The projection is stereographic, so it keeps angles, knows
 * no antimeridian, and stretches lengths by under 0.1% anywhere within MAP_LIMIT_M.
 */
#pragma once
#include "base/geometry.h"
#include "found/osm/data.h"

typedef struct {
    double lat_deg, lon_deg; /* Where the plane touches the globe. */
    double sin_lat, cos_lat;
    Point origin; /* Subtracted from every result. */
} Projection;

Projection projection_at(double lat_deg, double lon_deg);
Point projection_of_degrees(const Projection *projection, double lon_deg, double lat_deg);
Point projection_apply(const Projection *projection, const OsmObject *node);
/* Where on Earth the origin is, as (longitude, latitude). */
Point projection_origin_deg(const Projection *projection);
/* The same longitude, or difference of longitudes, from -180 to 180. */
double longitude_wrap(double degrees);
