/* server/found/plan/warp.h
 *
 * Bends a layout's lattice into a landscape. Every step is a gentle shear or a turn, so nothing
 * folds over: what does not cross on the lattice does not cross on the ground.
 */
#pragma once
#include "found/plan/layout.h"

enum {
    WARP_WAVES = 7
};

typedef struct {
    Point direction;
    double radians_per_m, phase, height_m;
} Wave;

typedef struct {
    Wave meander; /* Fades away from the river. */
    Wave waves[WARP_WAVES];
    double river_m;
    Point east;
    Point shift; /* Added last. */
} Warp;

Warp warp_new(const Layout *layout);
/* From cells to metres. */
Point warp_point(const Warp *warp, Point cells);
