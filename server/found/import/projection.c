#include "found/import/projection.h"
#include "base/maths.h"

#define EARTH_RADIUS_M 6371008.8
#define RADIANS_PER_DEGREE (PI / 180)
/* Keeps a divisor from zero at the poles and the antipode. */
#define TINY 1e-9

double longitude_wrap(double degrees)
{
    return degrees - 360 * round(degrees / 360);
}

Projection projection_at(double lat_deg, double lon_deg)
{
    return (Projection){.lat_deg = lat_deg,
                        .lon_deg = lon_deg,
                        .sin_lat = maths_sin(lat_deg * RADIANS_PER_DEGREE),
                        .cos_lat = maths_cos(lat_deg * RADIANS_PER_DEGREE)};
}

Point projection_of_degrees(const Projection *projection, double lon_deg, double lat_deg)
{
    double lat = lat_deg * RADIANS_PER_DEGREE;
    double lon = (lon_deg - projection->lon_deg) * RADIANS_PER_DEGREE;
    double sin_lat = maths_sin(lat), cos_lat = sqrt(most(1 - sin_lat * sin_lat, 0));
    double outward = cos_lat * maths_cos(lon);
    double up = projection->sin_lat * sin_lat + projection->cos_lat * outward;
    Point flat = {cos_lat * maths_sin(lon),
                  projection->cos_lat * sin_lat - projection->sin_lat * outward};
    double scale = 2 * EARTH_RADIUS_M / most(1 + up, TINY);
    /* The antipode has no direction, but must not come out near. */
    if (1 + up < TINY)
        flat = (Point){1, 0};
    return point_sub(point_scale(flat, scale), projection->origin);
}

Point projection_apply(const Projection *projection, const OsmObject *node)
{
    return projection_of_degrees(projection, node->lon / OSM_UNITS_PER_DEGREE,
                                 node->lat / OSM_UNITS_PER_DEGREE);
}

Point projection_origin_deg(const Projection *projection)
{
    Point step = point_scale(projection->origin, 1 / (EARTH_RADIUS_M * RADIANS_PER_DEGREE));
    return (Point){longitude_wrap(projection->lon_deg + step.x / most(projection->cos_lat, TINY)),
                   clamp(projection->lat_deg + step.y, -90, 90)};
}
