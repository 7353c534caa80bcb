/* server/found/plan/sketch.h
 *
 * Roads while they are being drawn: a plane graph of knots and the straight strokes between them.
 * Both are numbered from 1. A zeroed Sketch is empty.
 */
#pragma once
#include "base/grid.h"

enum {
    KNOT_ARMS_MAX = 4
};

typedef struct {
    Point at;
    uint32_t arms[KNOT_ARMS_MAX]; /* Strokes. */
    int arm_count;
} Knot;

typedef struct {
    uint32_t ends[2]; /* Knots; 0 once it is erased. */
    uint32_t road;    /* The caller's number. */
} Stroke;

typedef struct {
    VEC(Knot) knots;
    VEC(Stroke) strokes;
    Grid grid;
    IdList near; /* The result of sketch_near, until the next search of any kind. */
} Sketch;

/* A place to join the roads: a knot, or else a point on a stroke. */
typedef struct {
    Point at;
    uint32_t knot, stroke;
} Anchor;

static inline Knot *sketch_knot(const Sketch *sketch, uint32_t knot)
{
    return &sketch->knots.items[knot - 1];
}

static inline Stroke *sketch_stroke(const Sketch *sketch, uint32_t stroke)
{
    return &sketch->strokes.items[stroke - 1];
}

Segment sketch_line(const Sketch *sketch, uint32_t stroke);
/* The knot at the other end of one of a knot's arms. */
uint32_t sketch_far_knot(const Sketch *sketch, uint32_t knot, int arm);
Point sketch_arm_heading(const Sketch *sketch, uint32_t knot, int arm);

uint32_t sketch_add_knot(Sketch *sketch, Point at);
void sketch_add_stroke(Sketch *sketch, uint32_t from, uint32_t to, uint32_t road);
/* Replaces a knot's two strokes with one. */
void sketch_dissolve(Sketch *sketch, uint32_t knot);
void sketch_free(Sketch *sketch);

/* The strokes whose boxes come within reach of the line's. */
const IdList *sketch_near(Sketch *sketch, Segment line, double reach_m);
/* The distance to the nearest stroke, or the reach if that is less. */
double sketch_distance(Sketch *sketch, Segment line, double reach_m);
/* The first stroke that the line meets, or 0. */
uint32_t sketch_first_met(Sketch *sketch, Segment line, Point *where);

/* For a point on a road: the nearest junction, corner or dead end within the gap, or the point. */
Anchor sketch_anchor(Sketch *sketch, Point at, double gap_m);
/* Whether a road may leave the anchor on this heading without making a needle. */
bool sketch_admits(const Sketch *sketch, Anchor anchor, Point heading);
/* The knot at a point on a road, which is added if there is none. */
uint32_t sketch_tie(Sketch *sketch, Point at);
