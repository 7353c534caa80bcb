/* server/found/import/regions.h
 *
 * Rings with a label each, for asking which one holds each of very many points. A ring's edges
 * are sorted into horizontal bands, so a question reads few of them. A zeroed Regions is empty.
 */
#pragma once
#include "base/grid.h"

typedef struct {
    int label;
    double area_m2;
    Box box;
    size_t band_count;
    VEC(Segment) *bands;
} Region;

typedef struct {
    VEC(Region) all;
    Grid grid;
    IdList near;
} Regions;

/* Copies the ring, or ignores one of under three points. */
void regions_add(Regions *regions, Points ring, int label);
/* The label of the smallest ring that holds the point, or `otherwise`. */
int regions_label(Regions *regions, Point point, int otherwise);
void regions_free(Regions *regions);
