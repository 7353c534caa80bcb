/* server/found/plan/patches.h
 *
 * Areas that are drawn but not yet in the world. A zeroed Patches is empty.
 */
#pragma once
#include "found/plan/raster.h"
#include "world/shapes.h"

typedef struct {
    AreaKind kind;
    PointList outline;
} Patch;

typedef VEC(Patch) Patches;

void patches_add(Patches *patches, AreaKind kind, Points outline);
/* Adds the ground where the raster is above 0, as small pieces that have no holes and meet exactly.
 * Outlines may stray by the tolerance, and lone specks under the least area are left out. */
void patches_trace(Patches *patches, AreaKind kind, const Raster *raster, double tolerance_m,
                   double least_m2);
void patches_free(Patches *patches);

/* Positive if the ring runs anticlockwise. */
double ring_signed_area(Points ring);
