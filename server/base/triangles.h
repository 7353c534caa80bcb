/* server/base/triangles.h
 *
 * Triangles in space, and how near a straight path comes to one.
 */
#pragma once
#include "base/space.h"
#include "common/memory.h"

typedef struct {
    Vector a, b, c;
} Triangle;

typedef VEC(Triangle) Triangles;

/* Appends the walls and the flat roof of a footprint, which may be concave and wind either way. */
void triangles_of_prism(Triangles *triangles, Points footprint, double height);
/* The least distance from a straight path, which may be one point; 0 if it passes through. */
double triangle_distance(const Triangle *triangle, Vector from, Vector to);
