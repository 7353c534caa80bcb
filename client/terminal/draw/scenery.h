/* client/terminal/draw/scenery.h
 *
 * Draws what stands still: land, zones, buildings and roads, by their kinds or by a measure.
 */
#pragma once
#include "client/terminal/draw/canvas.h"
#include "protocol/replica.h"

enum {
    /* Not one of the server's measures: it marks the `junction_risk` layer on a faint map. */
    MEASURE_NEAR_MISSES = -1
};

typedef struct {
    int64_t measure; /* Its id, or 0 for the plain map. */
    bool all_zones;  /* Also the plots that are built up. */
} Look;

void scenery_draw(Canvas *canvas, const Replica *replica, Look look);
/* The step of the ramp for a level from 0 to 255. */
int scenery_step(const MeasureRow *measure, int64_t level);
