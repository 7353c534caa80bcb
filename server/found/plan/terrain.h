/* server/found/plan/terrain.h
 *
 * A coast with its islands, and a river that meets it at the origin. Both run on to the horizon.
 */
#pragma once
#include "found/plan/noise.h"
#include "found/plan/patches.h"

typedef struct {
    Point at;
    double half_width_m;
} Reach;

typedef struct {
    double radius_m;   /* The rasters hold good this far from the origin, on either axis. */
    Point inland;      /* Away from the sea, by and large. */
    Raster sea, water; /* Metres to the sea, and to any water; negative on it. */
    VEC(Reach) river;  /* Upstream from its mouth. */
} Terrain;

/* Adds its water to the patches. A wider land has a greater river. */
Terrain terrain_new(int64_t seed, double radius_m, Patches *patches);
void terrain_free(Terrain *terrain);
/* The part of the river that is nearest. */
const Reach *terrain_reach(const Terrain *terrain, Point from);

static inline double terrain_dry_m(const Terrain *terrain, Point at)
{
    return raster_at(&terrain->water, at);
}
