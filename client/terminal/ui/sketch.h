/* client/terminal/ui/sketch.h
 *
 * Shows on the map what an order would touch, whether it comes from a tool, the command line or
 * a petition's remedy. A zeroed Sketch shows nothing.
 */
#pragma once
#include "client/terminal/draw/map.h"
#include "client/terminal/town/pick.h"

typedef struct {
    VEC(Point) points;
    bool joined, encloses;
    double radius_m; /* Of a brush around the points. */
    Target target;
} Sketch;

/* Empty for NULL, or for a line that is no order. */
Sketch sketch_of(const char *line);
/* Goes before map_paint. */
void sketch_draw(const Sketch *sketch, Map *map, const Replica *replica, Colour ink);
void sketch_free(Sketch *sketch);
