/* server/found/plan/raster.h
 *
 * Values at the points of a lattice. Its core is evenly spaced; round that may lie a fringe whose
 * lines stand ever further apart, to reach the horizon cheaply.
 */
#pragma once
#include "base/geometry.h"

typedef struct {
    Point origin; /* Of the core. */
    double cell_m;
    int columns, rows; /* With the fringe. */
    int fringe;
    float *values;
} Raster;

/* Zeroed, with a core that covers the box. */
Raster raster_new(Box box, double cell_m, int fringe);
Raster raster_copy(const Raster *raster);
void raster_free(Raster *raster);

Point raster_point(const Raster *raster, int x, int y);
/* Fills in a point for each column. */
Points raster_row(const Raster *raster, int y, Point *points);

static inline float *raster_value(const Raster *raster, int x, int y)
{
    return &raster->values[(size_t)y * (size_t)raster->columns + (size_t)x];
}

#define FOR_RASTER(x, y, raster)                                                                   \
    for (int y = 0; y < (raster)->rows; y++)                                                       \
        for (int x = 0; x < (raster)->columns; x++)

/* Interpolated; beyond the core, as at its edge. */
double raster_at(const Raster *raster, Point at);
/* The unit vector uphill, judged over this distance each way. */
Point raster_uphill(const Raster *raster, Point at, double reach_m);
/* Lowers the core near a line to its distance from that line, less the radius. */
void raster_carve(Raster *raster, Segment line, double radius_m);
/* Replaces each value with the distance to where the values change sign, keeping its own sign. */
void raster_to_distances(Raster *raster);
