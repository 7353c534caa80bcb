/* server/found/import/pattern.h
 *
 * Where a line goes in one direction, as a feed or the map has it.
 */
#pragma once
#include "base/geometry.h"

typedef struct {
    Point at;
    bool after_gap; /* The line runs off the map between the point before and this one. */
} ShapePoint;

typedef struct {
    PointList stops;
    VEC(ShapePoint) shape; /* May be empty. */
} Pattern;

static inline void pattern_free(Pattern *pattern)
{
    vec_free(&pattern->stops);
    vec_free(&pattern->shape);
}
