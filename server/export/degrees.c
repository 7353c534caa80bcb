#include "export/degrees.h"
#include "base/maths.h"

#define EARTH_RADIUS_M 6371008.8
#define RADIANS_PER_DEGREE (PI / 180)

Point degrees_of(const World *world, Point at)
{
    double lat = world->world.origin_lat_deg[0] * RADIANS_PER_DEGREE;
    Point flat = point_scale(at, 1 / (2 * EARTH_RADIUS_M));
    double square = point_dot(flat, flat), up = (1 - square) / (1 + square);
    Point side = point_scale(flat, 2 / (1 + square));
    return (Point){world->world.origin_lon_deg[0] +
                       atan2(side.x, up * cos(lat) - side.y * sin(lat)) / RADIANS_PER_DEGREE,
                   asin(clamp(up * sin(lat) + side.y * cos(lat), -1, 1)) / RADIANS_PER_DEGREE};
}
