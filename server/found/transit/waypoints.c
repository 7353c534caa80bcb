#include "found/transit/waypoints.h"

#define SAMPLE_M 150.0
/* A shape that misses most stops by this much is another line's, or runs the other way. */
#define MISSED_M 200.0

enum {
    PAIRS_MAX = 10000000, /* Of a stop and a segment. */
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
    double *sums_m = memory_new(segments, sizeof *sums_m); /* With the latest stop on each, */
    double *into_m = memory_new(segments, sizeof *into_m); /* so far along it. */
    uint32_t *before = memory_new(stops * segments, sizeof *before);
    for (size_t stop = 0; stop < stops; stop++) {
        Point at = pattern->stops.items[stop];
        double earlier_m = INFINITY;
        for (uint32_t i = 0, earlier = 0; i < segments; i++) {
            Segment segment = shape_segment(pattern, i);
            Point beside = segment_at(segment, segment_nearest(segment, at));
            double along_m = point_distance(segment.a, beside), last_m = sums_m[i];
            double same_m = last_m + most(into_m[i] - along_m, 0);
            before[stop * segments + i] = same_m < earlier_m ? i : earlier;
            sums_m[i] = least(same_m, earlier_m) + point_distance(at, beside) +
                        (pattern->shape.items[i + 1].after_gap ? MISSED_M : 0);
            into_m[i] = along_m;
            earlier = last_m < earlier_m ? i : earlier;
            earlier_m = least(earlier_m, last_m);
        }
    }
    /* Where a loop closes, its last stop belongs at the end. */
    size_t *chosen = memory_new(stops, sizeof *chosen), best = 0;
    for (size_t i = 0; i < segments; i++)
        best = sums_m[i] <= sums_m[best] ? i : best;
    for (size_t stop = stops; stop-- > 0; best = before[stop * segments + best])
        chosen[stop] = best;
    free(sums_m);
    free(into_m);
    free(before);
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
                point_distance(at, beside) <= STOP_FROM_WAY_M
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
