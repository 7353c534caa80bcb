/* Ways across squares. Two entrances are joined where they can see each other and the way round is
 * much longer, the nearest first, so that a square gets few links. */
#include "base/maths.h"
#include "found/import/road_tags.h"
#include "found/import/stretches.h"

#define DETOUR 1.15

enum {
    /* A square with more is walked round its edge. */
    EDGES_MAX = 2000,
    CORNERS_MAX = 96,
};

typedef struct {
    const OsmData *data;
    const uint32_t *same_as;
    uint8_t *stretches_at; /* By node position, as far as 255. */
    double east_scale;
    VEC(Segment) edges;
    VEC(uint32_t) corners; /* Entrances, and the ends of its ways. */
    double apart[CORNERS_MAX][CORNERS_MAX];
} Square;

static Point point_of(const Square *square, uint32_t position)
{
    const OsmObject *node = &square->data->objects[OSM_NODE].items[position];
    return (Point){node->lon * square->east_scale, node->lat};
}

static size_t corner_of(Square *square, uint32_t node)
{
    size_t index = 0;
    while (index < square->corners.count && square->corners.items[index] != node)
        index++;
    if (index < square->corners.count || index == CORNERS_MAX)
        return index;
    vec_push(&square->corners, node);
    for (size_t other = 0; other <= index; other++)
        square->apart[index][other] = square->apart[other][index] = other == index ? 0 : INFINITY;
    return index;
}

static void join(Square *square, size_t a, size_t b, double length)
{
    for (size_t i = 0; i < square->corners.count; i++) {
        for (size_t k = 0; k < square->corners.count; k++)
            square->apart[i][k] = least(square->apart[i][k],
                                        length + least(square->apart[i][a] + square->apart[b][k],
                                                       square->apart[i][b] + square->apart[a][k]));
    }
}

/* False if it lacks a node, or is too big. */
static bool trace_edge(Square *square, const OsmObject *way)
{
    OsmRefs refs = way ? osm_refs(square->data, way) : (OsmRefs){0};
    size_t last_corner = 0;
    double length = 0;
    Point last = {0, 0};
    for (size_t i = 0; i < refs.count; i++) {
        const OsmObject *found = osm_find(square->data, OSM_NODE, refs.items[i].id);
        if (!found || square->edges.count == EDGES_MAX)
            return false;
        uint32_t node = square->same_as[found - square->data->objects[OSM_NODE].items];
        if (square->east_scale == 0)
            square->east_scale = maths_cos(found->lat / OSM_UNITS_PER_DEGREE * PI / 180);
        Point at = point_of(square, node);
        if (i > 0) {
            vec_push(&square->edges, (Segment){last, at});
            length += point_distance(last, at);
        }
        last = at;
        if (i > 0 && i + 1 < refs.count && square->stretches_at[node] <= 2)
            continue;
        size_t corner = corner_of(square, node);
        if (corner == CORNERS_MAX)
            return false;
        if (i > 0)
            join(square, last_corner, corner, length);
        last_corner = corner;
        length = 0;
    }
    return way != NULL;
}

static bool lies_within(const Square *square, Segment line)
{
    Segment inner = {segment_at(line, 0.001), segment_at(line, 0.999)};
    Point middle = segment_at(line, 0.5);
    bool inside = false;
    double share;
    FOR_EACH (edge, &square->edges) {
        if (segments_cross(inner, *edge, &share))
            return false;
        if ((edge->a.y > middle.y) != (edge->b.y > middle.y))
            inside ^=
                segment_at(*edge, (middle.y - edge->a.y) / (edge->b.y - edge->a.y)).x > middle.x;
    }
    return inside;
}

static void add_ways_across(Square *square, const OsmObject *owner, Stretches *stretches)
{
    const uint32_t *corners = square->corners.items;
    Heap nearest = {0};
    for (uint32_t a = 0; a < square->corners.count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            if (square->stretches_at[corners[a]] > 2 && square->stretches_at[corners[b]] > 2)
                heap_push(&nearest,
                          (uint64_t)point_distance(point_of(square, corners[a]),
                                                   point_of(square, corners[b])),
                          a * CORNERS_MAX + b);
        }
    }
    while (nearest.count) {
        uint32_t pair = heap_pop(&nearest).value, a = pair / CORNERS_MAX, b = pair % CORNERS_MAX;
        Segment line = {point_of(square, corners[a]), point_of(square, corners[b])};
        double length = point_distance(line.a, line.b);
        if (square->apart[a][b] <= DETOUR * length || !lies_within(square, line))
            continue;
        join(square, a, b, length);
        vec_push(stretches,
                 (Stretch){owner, corners[a], corners[b], (uint8_t)way_kind(square->data, owner)});
    }
    vec_free(&nearest);
}

static void cross_square(Square *square, OsmType type, const OsmObject *object,
                         Stretches *stretches)
{
    square->edges.count = square->corners.count = 0;
    square->east_scale = 0;
    bool whole = type == OSM_RELATION || trace_edge(square, object);
    OsmRefs members = type == OSM_RELATION ? osm_refs(square->data, object) : (OsmRefs){0};
    FOR_EACH (member, &members)
        whole = whole && (member->role > MEMBER_INNER ||
                          trace_edge(square, osm_find(square->data, OSM_WAY, member->id)));
    if (whole)
        add_ways_across(square, object, stretches);
}

void squares_cross(const OsmData *data, const uint32_t *same_as, Stretches *stretches)
{
    Square *square = memory_new(1, sizeof *square);
    uint8_t *counts = memory_new(data->objects[OSM_NODE].count, sizeof *counts);
    square->data = data;
    square->same_as = same_as;
    square->stretches_at = counts;
    FOR_EACH (stretch, stretches) {
        counts[stretch->from] += counts[stretch->from] < UINT8_MAX;
        counts[stretch->to] += counts[stretch->to] < UINT8_MAX;
    }
    for (OsmType type = OSM_WAY; type <= OSM_RELATION; type++) {
        FOR_EACH (object, &data->objects[type]) {
            if (is_square(data, object))
                cross_square(square, type, object, stretches);
        }
    }
    vec_free(&square->edges);
    vec_free(&square->corners);
    free(counts);
    free(square);
}
