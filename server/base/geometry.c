#include "base/geometry.h"

Point segment_direction(Segment segment)
{
    double length = point_distance(segment.a, segment.b);
    return length > 0 ? point_scale(point_sub(segment.b, segment.a), 1 / length) : (Point){1, 0};
}

double segment_nearest(Segment segment, Point point)
{
    Point along = point_sub(segment.b, segment.a);
    double squared = point_dot(along, along);
    return squared > 0 ? clamp(point_dot(point_sub(point, segment.a), along) / squared, 0, 1) : 0;
}

double segment_distance(Segment segment, Point point)
{
    return point_distance(point, segment_at(segment, segment_nearest(segment, point)));
}

bool segments_cross(Segment first, Segment second, double *share)
{
    Point r = point_sub(first.b, first.a), s = point_sub(second.b, second.a);
    double turn = point_cross(r, s);
    if (turn == 0)
        return false;
    Point apart = point_sub(second.a, first.a);
    double other_share = point_cross(apart, r) / turn;
    *share = point_cross(apart, s) / turn;
    return *share >= 0 && *share <= 1 && other_share >= 0 && other_share <= 1;
}

double segments_distance(Segment first, Segment second)
{
    double share;
    if (segments_cross(first, second, &share))
        return 0;
    return least(least(segment_distance(first, second.a), segment_distance(first, second.b)),
                 least(segment_distance(second, first.a), segment_distance(second, first.b)));
}

double path_length_m(Points path)
{
    double length_m = 0;
    for (size_t i = 1; i < path.count; i++)
        length_m += point_distance(path.items[i - 1], path.items[i]);
    return length_m;
}

Box ring_box(Points ring)
{
    Box box = EMPTY_BOX;
    for (size_t i = 0; i < ring.count; i++)
        box = box_join(box, (Box){ring.items[i], ring.items[i]});
    return box;
}

/* Sums the triangles fanned from the first point, which keeps precision far from the origin. */
static double signed_double_area(Points ring, Point *moment)
{
    double sum = 0;
    *moment = (Point){0, 0};
    for (size_t i = 2; i < ring.count; i++) {
        Point p = point_sub(ring.items[i - 1], ring.items[0]);
        Point q = point_sub(ring.items[i], ring.items[0]);
        sum += point_cross(p, q);
        *moment = point_add(*moment, point_scale(point_add(p, q), point_cross(p, q)));
    }
    return sum;
}

double ring_area(Points ring)
{
    Point moment;
    return fabs(signed_double_area(ring, &moment)) / 2;
}

Point ring_centre(Points ring)
{
    Point moment;
    double area = signed_double_area(ring, &moment);
    Box box = ring_box(ring);
    if (fabs(area) < 0.01)
        return box_centre(box);
    /* A ring that crosses itself can put its centre of area outside its box. */
    Point centre = point_add(ring.items[0], point_scale(moment, 1 / (3 * area)));
    return boxes_touch(box, (Box){centre, centre}) ? centre : box_centre(box);
}

bool ring_contains(Points ring, Point point)
{
    bool inside = false;
    for (size_t i = 0; i < ring.count; i++) {
        Segment edge = ring_edge(ring, i);
        if ((edge.a.y > point.y) != (edge.b.y > point.y) &&
            point.x < segment_at(edge, (point.y - edge.a.y) / (edge.b.y - edge.a.y)).x)
            inside = !inside;
    }
    return inside;
}

double ring_distance(Points ring, Segment segment)
{
    if (ring_contains(ring, segment.a))
        return 0;
    double distance = INFINITY;
    for (size_t i = 0; i < ring.count; i++)
        distance = least(distance, segments_distance(ring_edge(ring, i), segment));
    return distance;
}

bool rings_overlap(Points first, Points second)
{
    if (ring_contains(first, second.items[0]) || ring_contains(second, first.items[0]))
        return true;
    double share;
    for (size_t i = 0; i < first.count; i++) {
        for (size_t j = 0; j < second.count; j++) {
            if (segments_cross(ring_edge(first, i), ring_edge(second, j), &share))
                return true;
        }
    }
    return false;
}

void ring_clip(PointList *ring, Point through, Point outward)
{
    PointList kept = {0};
    for (size_t i = 0; i < ring->count; i++) {
        Segment edge = ring_edge(points_of(ring), i);
        double from = point_dot(point_sub(edge.a, through), outward);
        double to = point_dot(point_sub(edge.b, through), outward);
        if (from <= 0)
            vec_push(&kept, edge.a);
        if ((from <= 0) != (to <= 0))
            vec_push(&kept, segment_at(edge, from / (from - to)));
    }
    vec_free(ring);
    *ring = kept;
}

void rectangle(Point centre, Point along, double width, double depth, Point corners[4])
{
    Point u = point_scale(along, width / 2), v = point_scale(point_right(along), depth / 2);
    corners[0] = point_add(point_sub(centre, u), v);
    corners[1] = point_add(point_add(centre, u), v);
    corners[2] = point_sub(point_add(centre, u), v);
    corners[3] = point_sub(point_sub(centre, u), v);
}
