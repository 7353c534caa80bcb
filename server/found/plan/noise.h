/* server/found/plan/noise.h
 *
 * Smooth and cellular noise over the plane. A Noise is a value, and looking at it changes nothing.
 */
#pragma once
#include "base/geometry.h"
#include "base/luck.h"

typedef struct {
    uint64_t key;
    double size_m; /* Of a hill, or a cell. */
} Noise;

Noise noise_new(int64_t seed, const char *purpose, double size_m);
/* Another pattern, so many times the size. */
Noise noise_scaled(Noise noise, double factor);
/* Two unrelated values, each within -1 to 1 and mostly within half of that. */
Point noise_pair(Noise noise, Point at);
/* The sum of several, each about half the size and height of the last. */
double noise_rough(Noise noise, Point at, int octaves);
/* The same at each of some points, such as a raster's row. Neighbours share most of the work. */
void noise_pairs(Noise noise, Points points, Point *pairs);
void noise_roughs(Noise noise, Points points, int octaves, double *sums);

/* The ground nearer to one site than to any other. Each square of a lattice holds one site. */
typedef struct {
    int x, y;
    Point site;
    Luck luck;
} Cell;

Cell noise_cell(Noise noise, int x, int y);
Cell noise_cell_at(Noise noise, Point at);

/* Anticlockwise. */
Point point_turned(Point point, double radians);
Point point_unit(Point point);
