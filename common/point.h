/* common/point.h
 *
 * A place on the map: metres east and north of the town's origin.
 */
#pragma once
#include <stddef.h>

/* Nothing lies further from the origin than this, on either axis. */
#define MAP_LIMIT_M 250000.0

typedef struct {
    double x, y;
} Point;

/* A borrowed line or ring. A ring does not repeat its first point. */
typedef struct {
    const Point *items;
    size_t count;
} Points;
