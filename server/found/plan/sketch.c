#include "found/plan/sketch.h"
#include <assert.h>

/* Cosines of the least angle between roads at a junction and at a corner, and of a bend that is
 * sharp enough to count as a corner. */
#define JUNCTION_COSINE 0.55
#define CORNER_COSINE 0.25
#define BEND_COSINE 0.85
#define SAME_PLACE_M 0.5

Segment sketch_line(const Sketch *sketch, uint32_t stroke)
{
    const uint32_t *ends = sketch_stroke(sketch, stroke)->ends;
    return (Segment){sketch_knot(sketch, ends[0])->at, sketch_knot(sketch, ends[1])->at};
}

uint32_t sketch_far_knot(const Sketch *sketch, uint32_t knot, int arm)
{
    const uint32_t *ends = sketch_stroke(sketch, sketch_knot(sketch, knot)->arms[arm])->ends;
    return ends[ends[0] == knot];
}

Point sketch_arm_heading(const Sketch *sketch, uint32_t knot, int arm)
{
    return segment_direction(
        (Segment){sketch_knot(sketch, knot)->at,
                  sketch_knot(sketch, sketch_far_knot(sketch, knot, arm))->at});
}

uint32_t sketch_add_knot(Sketch *sketch, Point at)
{
    vec_push(&sketch->knots, (Knot){.at = at});
    return (uint32_t)sketch->knots.count;
}

void sketch_add_stroke(Sketch *sketch, uint32_t from, uint32_t to, uint32_t road)
{
    vec_push(&sketch->strokes, (Stroke){{from, to}, road});
    uint32_t stroke = (uint32_t)sketch->strokes.count;
    for (int end = 0; end < 2; end++) {
        Knot *knot = sketch_knot(sketch, end ? to : from);
        assert(knot->arm_count < KNOT_ARMS_MAX);
        knot->arms[knot->arm_count++] = stroke;
    }
    grid_insert(&sketch->grid, stroke, segment_box(sketch_line(sketch, stroke)));
}

static Stroke erase(Sketch *sketch, uint32_t stroke)
{
    Stroke was = *sketch_stroke(sketch, stroke);
    grid_remove(&sketch->grid, stroke, segment_box(sketch_line(sketch, stroke)));
    for (int end = 0; end < 2; end++) {
        Knot *knot = sketch_knot(sketch, was.ends[end]);
        for (int arm = 0; arm < knot->arm_count; arm++) {
            if (knot->arms[arm] == stroke)
                knot->arms[arm] = knot->arms[--knot->arm_count];
        }
    }
    *sketch_stroke(sketch, stroke) = (Stroke){0};
    return was;
}

void sketch_dissolve(Sketch *sketch, uint32_t knot)
{
    uint32_t from = sketch_far_knot(sketch, knot, 0), to = sketch_far_knot(sketch, knot, 1);
    erase(sketch, sketch_knot(sketch, knot)->arms[1]);
    sketch_add_stroke(sketch, from, to, erase(sketch, sketch_knot(sketch, knot)->arms[0]).road);
}

void sketch_free(Sketch *sketch)
{
    vec_free(&sketch->knots);
    vec_free(&sketch->strokes);
    grid_free(&sketch->grid);
    vec_free(&sketch->near);
}

const IdList *sketch_near(Sketch *sketch, Segment line, double reach_m)
{
    grid_find(&sketch->grid, box_grow(segment_box(line), reach_m), &sketch->near);
    return &sketch->near;
}

double sketch_distance(Sketch *sketch, Segment line, double reach_m)
{
    const IdList *near = sketch_near(sketch, line, reach_m);
    FOR_EACH (stroke, near)
        reach_m = least(reach_m, segments_distance(line, sketch_line(sketch, *stroke)));
    return reach_m;
}

uint32_t sketch_first_met(Sketch *sketch, Segment line, Point *where)
{
    uint32_t first = 0;
    double first_share = INFINITY, share;
    const IdList *near = sketch_near(sketch, line, 0);
    FOR_EACH (stroke, near) {
        if (segments_cross(line, sketch_line(sketch, *stroke), &share) && share < first_share) {
            first_share = share;
            first = *stroke;
            *where = segment_at(line, share);
        }
    }
    return first;
}

static bool is_plain(const Sketch *sketch, uint32_t knot)
{
    return sketch_knot(sketch, knot)->arm_count == 2 &&
           point_dot(sketch_arm_heading(sketch, knot, 0), sketch_arm_heading(sketch, knot, 1)) <
               -BEND_COSINE;
}

Anchor sketch_anchor(Sketch *sketch, Point at, double gap_m)
{
    Anchor anchor = {.at = at};
    uint32_t plain = 0;
    double stroke_m = INFINITY;
    const IdList *near = sketch_near(sketch, (Segment){at, at}, gap_m);
    FOR_EACH (stroke, near) {
        double off_m = segment_distance(sketch_line(sketch, *stroke), at);
        if (off_m < stroke_m) {
            stroke_m = off_m;
            anchor.stroke = *stroke;
        }
        for (int end = 0; end < 2; end++) {
            uint32_t knot = sketch_stroke(sketch, *stroke)->ends[end];
            double knot_m = point_distance(sketch_knot(sketch, knot)->at, at);
            if (knot_m < SAME_PLACE_M)
                plain = knot;
            if (knot_m < gap_m && !is_plain(sketch, knot)) {
                gap_m = knot_m;
                anchor.knot = knot;
            }
        }
    }
    if (!anchor.knot)
        anchor.knot = plain;
    if (anchor.knot)
        anchor.at = sketch_knot(sketch, anchor.knot)->at;
    return anchor;
}

bool sketch_admits(const Sketch *sketch, Anchor anchor, Point heading)
{
    if (!anchor.knot)
        return fabs(point_dot(heading, segment_direction(sketch_line(sketch, anchor.stroke)))) <
               JUNCTION_COSINE;
    int arms = sketch_knot(sketch, anchor.knot)->arm_count;
    for (int arm = 0; arm < arms; arm++) {
        if (point_dot(heading, sketch_arm_heading(sketch, anchor.knot, arm)) >
            (arms == 1 ? CORNER_COSINE : JUNCTION_COSINE))
            return false;
    }
    return arms < KNOT_ARMS_MAX;
}

uint32_t sketch_tie(Sketch *sketch, Point at)
{
    Anchor anchor = sketch_anchor(sketch, at, SAME_PLACE_M);
    if (anchor.knot)
        return anchor.knot;
    Stroke was = erase(sketch, anchor.stroke);
    uint32_t knot = sketch_add_knot(sketch, at);
    sketch_add_stroke(sketch, was.ends[0], knot, was.road);
    sketch_add_stroke(sketch, knot, was.ends[1], was.road);
    return knot;
}
