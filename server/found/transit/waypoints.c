#include "found/transit/waypoints.h"

#define SAMPLE_M 150.0
/* A stop this near to the shape is served from it. */
#define BESIDE_M 60.0
/* A shape that misses most stops by this much is another line's, or runs the other way. */
#define MISSED_M 200.0

enum {
    PAIRS_MAX = 20000000, /* Of a stop and a segment. */
    WAYPOINTS_MAX = 20000,
};

static Segment shape_segment(const Pattern *pattern, size_t index)
{
    return (Segment){pattern->shape.items[index].at, pattern->shape.items[index + 1].at};
}

/* Gives each stop a segment, none earlier than the stop before's, with the least distance in all.
 * The nearest will not do, as a shape may pass a place twice. The caller frees the result. */
static size_t *assign_segments(const Pattern *pattern)
{
    size_t stops = pattern->stops.count, segments = pattern->shape.count - 1;
    double *best_m = memory_new(segments, sizeof *best_m); /* Up to that segment. */
    bool *improves = memory_new(stops * segments, sizeof *improves);
    for (size_t stop = 0; stop < stops; stop++) {
        double so_far_m = INFINITY;
        for (size_t i = 0; i < segments; i++) {
            double sum_m = best_m[i] + (pattern->shape.items[i + 1].after_gap ? MISSED_M : 0) +
                           segment_distance(shape_segment(pattern, i), pattern->stops.items[stop]);
            /* Where a loop closes, its last stop belongs at the end. */
            improves[stop * segments + i] =
                stop && stop + 1 == stops ? sum_m <= so_far_m + 1 : sum_m < so_far_m;
            best_m[i] = so_far_m = least(so_far_m, sum_m);
        }
    }
    size_t *chosen = memory_new(stops, sizeof *chosen);
    for (size_t stop = stops, i = segments - 1; stop-- > 0; chosen[stop] = i) {
        while (i > 0 && !improves[stop * segments + i])
            i--;
    }
    free(best_m);
    free(improves);
    return chosen;
}

static bool shape_fits(const Pattern *pattern, const size_t *segments)
{
    size_t missed = 0;
    for (size_t i = 0; i < pattern->stops.count; i++)
        missed += segment_distance(shape_segment(pattern, segments[i]), pattern->stops.items[i]) >
                  MISSED_M;
    return missed * 2 < pattern->stops.count || !missed;
}

static void add(Waypoints *list, Box map, Waypoint point)
{
    const Waypoint *last = list->count ? &list->items[list->count - 1] : NULL;
    point.beyond |= !boxes_touch(map, box_around(point.at, 0));
    if (last)
        point.along_m = most(point.along_m, last->along_m);
    if (point.stop != NO_STOP ||
        (list->count < WAYPOINTS_MAX && !(point.beyond && last && last->beyond)))
        vec_push(list, point);
}

/* Adds the points of a segment that starts `start_m` along the shape, from `next_m` until `end_m`.
 */
static void add_samples(Waypoints *list, Box map, Segment segment, double start_m, double end_m,
                        double *next_m)
{
    Point heading = segment_direction(segment);
    while (*next_m < end_m) {
        Point at = point_step(segment.a, heading, *next_m - start_m);
        add(list, map, (Waypoint){at, heading, *next_m, NO_STOP, false});
        Point inside = {clamp(at.x, map.min.x, map.max.x), clamp(at.y, map.min.y, map.max.y)};
        *next_m += most(SAMPLE_M, point_distance(at, inside));
    }
}

/* A shape is followed from the first stop to the last, or on to a gap before or after them. */
static void follow_shape(Waypoints *list, const Pattern *pattern, const size_t *segments, Box map)
{
    size_t stop = 0, stops = pattern->stops.count, last = pattern->shape.count - 1;
    bool enters = pattern->shape.items[1].after_gap, leaves = pattern->shape.items[last].after_gap;
    double start_m = 0, next_m = INFINITY;
    for (size_t i = 0; i < last; i++) {
        Segment segment = shape_segment(pattern, i);
        double length_m = point_distance(segment.a, segment.b);
        bool gap = pattern->shape.items[i + 1].after_gap;
        Point heading = length_m > 0 && !gap ? segment_direction(segment) : (Point){0, 0};
        for (; stop < stops && segments[stop] == i; stop++) {
            Point at = pattern->stops.items[stop];
            double share = segment_nearest(segment, at), along_m = start_m + share * length_m;
            Point beside = segment_at(segment, share);
            if (!gap)
                add_samples(list, map, segment, start_m, along_m - SAMPLE_M / 3, &next_m);
            add(list, map,
                point_distance(at, beside) <= BESIDE_M
                    ? (Waypoint){beside, heading, along_m, (uint32_t)stop, false}
                    : (Waypoint){.at = at, .along_m = along_m, .stop = (uint32_t)stop});
            next_m = stop + 1 < stops || leaves ? along_m + SAMPLE_M : INFINITY;
        }
        if (gap) {
            add(list, map, (Waypoint){segment.a, {0, 0}, start_m, NO_STOP, true});
            next_m = stop || enters ? start_m + length_m : next_m;
        } else {
            add_samples(list, map, segment, start_m, start_m + length_m, &next_m);
        }
        start_m += length_m;
    }
}

Waypoints waypoints_of(const Pattern *pattern, Box map)
{
    Waypoints list = {0};
    if (pattern->shape.count >= 2 && pattern->shape.count * pattern->stops.count <= PAIRS_MAX) {
        size_t *segments = assign_segments(pattern);
        list.shaped = shape_fits(pattern, segments);
        if (list.shaped)
            follow_shape(&list, pattern, segments, map);
        free(segments);
    }
    double along_m = 0;
    for (uint32_t i = 0; !list.shaped && i < pattern->stops.count; i++) {
        along_m += i ? point_distance(pattern->stops.items[i - 1], pattern->stops.items[i]) : 0;
        add(&list, map, (Waypoint){.at = pattern->stops.items[i], .along_m = along_m, .stop = i});
    }
    return list;
}
