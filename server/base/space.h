/* server/base/space.h
 *
 * Places and velocities in three dimensions: x east, y north and z up.
 */
#pragma once
#include "base/geometry.h"

typedef struct {
    double x, y, z;
} Vector;

static inline Vector vector_above(Point point, double z)
{
    return (Vector){point.x, point.y, z};
}

static inline Point vector_ground(Vector v)
{
    return (Point){v.x, v.y};
}

static inline Vector vector_sub(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector vector_scale(Vector v, double factor)
{
    return (Vector){v.x * factor, v.y * factor, v.z * factor};
}

/* from + step x times */
static inline Vector vector_along(Vector from, Vector step, double times)
{
    return (Vector){from.x + step.x * times, from.y + step.y * times, from.z + step.z * times};
}

static inline double vector_dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector vector_cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(Vector v)
{
    return sqrt(vector_dot(v, v));
}

static inline double vector_distance(Vector a, Vector b)
{
    return vector_length(vector_sub(a, b));
}
