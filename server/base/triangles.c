#include "base/triangles.h"

static double turn(Point a, Point b, Point c)
{
    return point_cross(point_sub(b, a), point_sub(c, a));
}

/* Whether the corner at `tip` can be cut off. `winding` is positive for an anticlockwise ring. */
static bool is_ear(Points ring, size_t tip, double winding)
{
    Point a = ring.items[(tip + ring.count - 1) % ring.count], b = ring.items[tip];
    Point c = ring.items[(tip + 1) % ring.count];
    if (turn(a, b, c) * winding < 0)
        return false;
    for (size_t i = 2; i + 1 < ring.count; i++) {
        Point p = ring.items[(tip + i) % ring.count];
        if (turn(a, b, p) * winding > 0 && turn(b, c, p) * winding > 0 &&
            turn(c, a, p) * winding >= 0)
            return false;
    }
    return true;
}

static void add_roof(Triangles *triangles, Points footprint, double height)
{
    double winding = 0;
    for (size_t i = 2; i < footprint.count; i++)
        winding += turn(footprint.items[0], footprint.items[i - 1], footprint.items[i]);
    Point *left = memory_copy(footprint.items, footprint.count * sizeof *left);
    for (size_t count = footprint.count; count >= 3; count--) {
        /* A ring that crosses itself may have no ear; it loses its last corner. */
        size_t tip = 0;
        while (tip + 1 < count && !is_ear((Points){left, count}, tip, winding))
            tip++;
        vec_push(triangles, (Triangle){vector_above(left[(tip + count - 1) % count], height),
                                       vector_above(left[tip], height),
                                       vector_above(left[(tip + 1) % count], height)});
        for (; tip + 1 < count; tip++)
            left[tip] = left[tip + 1];
    }
    free(left);
}

void triangles_of_prism(Triangles *triangles, Points footprint, double height)
{
    for (size_t i = 0; i < footprint.count; i++) {
        Segment wall = ring_edge(footprint, i);
        Vector foot = vector_above(wall.a, 0), top = vector_above(wall.b, height);
        vec_push(triangles, (Triangle){foot, vector_above(wall.b, 0), top});
        vec_push(triangles, (Triangle){foot, top, vector_above(wall.a, height)});
    }
    add_roof(triangles, footprint, height);
}

/* The share of a step from `from` that comes nearest to a point. */
static double nearest_share(Vector from, Vector step, Vector point)
{
    double squared = vector_dot(step, step);
    return squared > 0 ? clamp(vector_dot(vector_sub(point, from), step) / squared, 0, 1) : 0;
}

static double edge_distance(Vector a, Vector b, Vector from, Vector to)
{
    Vector edge = vector_sub(b, a), path = vector_sub(to, from), normal = vector_cross(edge, path);
    double squared = vector_dot(normal, normal);
    double share =
        squared > 0 ? vector_dot(vector_cross(vector_sub(from, a), path), normal) / squared : 0;
    Vector on_edge = vector_along(a, edge, clamp(share, 0, 1));
    Vector on_path = vector_along(from, path, nearest_share(from, path, on_edge));
    return vector_distance(on_path, vector_along(a, edge, nearest_share(a, edge, on_path)));
}

/* Whether a point lies straight out from the triangle's face. */
static bool faces(const Triangle *triangle, Vector normal, Vector point)
{
    Vector corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    for (int i = 0; i < 3; i++) {
        Vector edge = vector_sub(corners[i + 1], corners[i]);
        if (vector_dot(vector_cross(edge, vector_sub(point, corners[i])), normal) < 0)
            return false;
    }
    return true;
}

double triangle_distance(const Triangle *triangle, Vector from, Vector to)
{
    Vector a = triangle->a, b = triangle->b, c = triangle->c;
    double distance = least(edge_distance(a, b, from, to),
                            least(edge_distance(b, c, from, to), edge_distance(c, a, from, to)));
    Vector normal = vector_cross(vector_sub(b, a), vector_sub(c, a));
    double size = vector_length(normal);
    if (size == 0)
        return distance;

    double first = vector_dot(vector_sub(from, a), normal) / size;
    double last = vector_dot(vector_sub(to, a), normal) / size;
    if (first * last < 0 &&
        faces(triangle, normal, vector_along(from, vector_sub(to, from), first / (first - last))))
        return 0;
    if (faces(triangle, normal, from))
        distance = least(distance, fabs(first));
    return faces(triangle, normal, to) ? least(distance, fabs(last)) : distance;
}
