#include "found/import/outlines.h"
#include "found/import/tags.h"

enum {
    HOLES_MAX = 64
};

static bool runs_anticlockwise(Points ring)
{
    double twice_m2 = 0;
    for (size_t i = 0; i < ring.count; i++) {
        Segment edge = ring_edge(ring, i);
        twice_m2 += point_cross(point_sub(edge.a, ring.items[0]), point_sub(edge.b, ring.items[0]));
    }
    return twice_m2 > 0;
}

static size_t nearest_corner(Points ring, Point to)
{
    size_t best = 0;
    for (size_t i = 1; i < ring.count; i++)
        best = point_distance(ring.items[i], to) < point_distance(ring.items[best], to) ? i : best;
    return best;
}

static void cut_hole(PointList *line, Points hole)
{
    Points ring = points_of(line);
    size_t from = nearest_corner(ring, hole.items[0]), to = nearest_corner(hole, ring.items[from]);
    size_t step = runs_anticlockwise(ring) == runs_anticlockwise(hole) ? hole.count - 1 : 1;
    PointList slit = {0};
    for (size_t i = 0; i <= from; i++)
        vec_push(&slit, ring.items[i]);
    for (size_t i = 0; i <= hole.count; i++)
        vec_push(&slit, hole.items[(to + i * step) % hole.count]);
    for (size_t i = from; i < ring.count; i++)
        vec_push(&slit, ring.items[i]);
    vec_free(line);
    *line = slit;
}

static bool is_ring(const Strand *strand)
{
    return strand->closed && strand->line.count >= 3;
}

/* A courtyard may touch the outer wall, so one corner does not tell. */
static bool is_hole_in(Points hole, Points ring)
{
    return ring_area(hole) < ring_area(ring) &&
           (ring_contains(ring, hole.items[0]) || ring_contains(ring, hole.items[hole.count / 2]));
}

Strands outlines_of(Import *import, const OsmObject *object, OsmType type)
{
    Strands outer = {0}, inner = {0}, rings = {0};
    if (type == OSM_WAY && way_is_closed(import->data, object)) {
        vec_push(&outer, strands_of_way(import, object));
    } else if (type == OSM_RELATION && tag_is(import->data, object, KEY_TYPE, "multipolygon")) {
        outer = strands_of_relation(import, object, false);
        inner = strands_of_relation(import, object, true);
    }
    FOR_EACH (ring, &outer) {
        if (!is_ring(ring))
            continue;
        for (size_t i = 0; i < inner.count && i < HOLES_MAX; i++) {
            const Strand *hole = &inner.items[i];
            if (is_ring(hole) && hole->whole &&
                is_hole_in(points_of(&hole->line), points_of(&ring->line)))
                cut_hole(&ring->line, points_of(&hole->line));
        }
        vec_push(&rings, *ring);
        ring->line = (PointList){0};
    }
    strands_free(&outer);
    strands_free(&inner);
    return rings;
}
