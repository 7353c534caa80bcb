/* client/terminal/draw/scenery.h
 *
 * Draws what stands still: land, zones, buildings and roads, by their kinds or by a measure.
 */
#pragma once
#include "client/terminal/draw/canvas.h"
#include "protocol/replica.h"

enum {
    /* Not one of the server's measures: it marks the `junction_risk` layer on a faint map. */
    MEASURE_NEAR_MISSES = -1,
    /* Nor is this: it shows a Painting. */
    MEASURE_OF_QUERY = -2,
    /* Nor this, which has each line in its colour. */
    MEASURE_NETWORK = -3,
};

/* The client's own counterpart of the `measure` and `paint` layers. */
typedef struct {
    MeasureRow measure;
    char title[64];
    VEC(PaintRow) rows; /* In order of id. */
    uint64_t revision;
} Painting;

typedef struct {
    int64_t measure; /* Its id, or 0 for the plain map. */
    bool all_zones;  /* Also the plots that are built up. */
    const Painting *painting;
} Look;

/* What the look's legend says, or NULL. */
const MeasureRow *scenery_measure(const Replica *replica, Look look);
void scenery_draw(Canvas *canvas, const Replica *replica, Look look);
/* Whether ways of this class are drawn as dotted lines. */
bool scenery_is_dotted(RoadKind kind);
/* The step of the ramp for a level from 0 to 255. */
int scenery_step(const MeasureRow *measure, int64_t level);
