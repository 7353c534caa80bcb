/* server/base/geometry.h
 *
 * Plane geometry in metres, from + - * / and sqrt alone, so that every machine agrees.
 */
#pragma once
#include "common/memory.h"
#include "common/point.h"
#include <math.h>
#include <stdbool.h>

typedef struct {
    Point min, max;
} Box;

typedef struct {
    Point a, b;
} Segment;

typedef struct {
    Point at;
    Point heading; /* A unit vector. */
} Pose;

typedef VEC(Point) PointList;

/* Borrows the points of anything with `items` and `count`. */
#define points_of(list) ((Points){(list)->items, (list)->count})

/* Unlike fmin and fmax, these compile to one instruction. Neither takes NaN. */
static inline double least(double a, double b)
{
    return a < b ? a : b;
}

static inline double most(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return least(most(value, low), high);
}

/* To the centimetre, and never -0.0, so that the save's text gives the same number back. */
static inline double round_cm(double metres)
{
    return round(metres * 100) / 100 + 0.0;
}

static inline Point point_round_cm(Point p)
{
    return (Point){round_cm(p.x), round_cm(p.y)};
}

static inline Point point_add(Point p, Point q)
{
    return (Point){p.x + q.x, p.y + q.y};
}

static inline Point point_sub(Point p, Point q)
{
    return (Point){p.x - q.x, p.y - q.y};
}

static inline Point point_scale(Point p, double factor)
{
    return (Point){p.x * factor, p.y * factor};
}

static inline Point point_step(Point from, Point heading, double times)
{
    return point_add(from, point_scale(heading, times));
}

/* A quarter turn clockwise. */
static inline Point point_right(Point p)
{
    return (Point){p.y, -p.x};
}

static inline double point_dot(Point p, Point q)
{
    return p.x * q.x + p.y * q.y;
}

static inline double point_cross(Point p, Point q)
{
    return p.x * q.y - p.y * q.x;
}

static inline double point_distance(Point p, Point q)
{
    Point step = point_sub(q, p);
    return sqrt(point_dot(step, step));
}

/* 0 gives a and 1 gives b. */
static inline Point segment_at(Segment segment, double share)
{
    return point_step(segment.a, point_sub(segment.b, segment.a), share);
}

/* A unit vector; east if the segment has no length. */
Point segment_direction(Segment segment);
/* The share of the way along the segment that is nearest to the point. */
double segment_nearest(Segment segment, Point point);
double segment_distance(Segment segment, Point point);
/* Whether they meet in one point, ends included, and at what share of the first. */
bool segments_cross(Segment first, Segment second, double *share);
double segments_distance(Segment first, Segment second);

double path_length_m(Points path);

/* The nearest point within MAP_LIMIT_M. */
static inline Point point_on_map(Point p)
{
    return (Point){clamp(p.x, -MAP_LIMIT_M, MAP_LIMIT_M), clamp(p.y, -MAP_LIMIT_M, MAP_LIMIT_M)};
}

/* The box of no points, which box_join leaves out. */
#define EMPTY_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline Box box_join(Box a, Box b)
{
    return (Box){{least(a.min.x, b.min.x), least(a.min.y, b.min.y)},
                 {most(a.max.x, b.max.x), most(a.max.y, b.max.y)}};
}

static inline Box box_grow(Box box, double margin)
{
    return (Box){{box.min.x - margin, box.min.y - margin},
                 {box.max.x + margin, box.max.y + margin}};
}

static inline Box box_around(Point point, double radius)
{
    return box_grow((Box){point, point}, radius);
}

static inline Point box_centre(Box box)
{
    return segment_at((Segment){box.min, box.max}, 0.5);
}

static inline bool boxes_touch(Box a, Box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool box_is_on_map(Box box)
{
    return most(most(box.max.x, -box.min.x), most(box.max.y, -box.min.y)) <= MAP_LIMIT_M;
}

static inline Box segment_box(Segment segment)
{
    return box_join((Box){segment.a, segment.a}, (Box){segment.b, segment.b});
}

static inline Segment ring_edge(Points ring, size_t index)
{
    return (Segment){ring.items[index], ring.items[index + 1 < ring.count ? index + 1 : 0]};
}

/* A ring has at least one point, and may wind either way. */
Box ring_box(Points ring);
double ring_area(Points ring);
/* The centre of its area, or of its box if it has none. */
Point ring_centre(Points ring);
bool ring_contains(Points ring, Point point);
/* 0 if the segment enters or lies inside the ring. */
double ring_distance(Points ring, Segment segment);
bool rings_overlap(Points first, Points second);
/* One pass of Sutherland-Hodgman: cuts off what lies beyond a point in a direction. */
void ring_clip(PointList *ring, Point through, Point outward);
/* The corners of a rectangle whose width runs along a unit vector. */
void rectangle(Point centre, Point along, double width, double depth, Point corners[4]);
