#include "found/import/cover.h"
#include "found/import/regions.h"
#include "found/import/strands.h"
#include "world/land.h"
#include "world/roads.h"

#define AREA_MIN_M2 1.0
#define SOUNDING_M 4.0

enum {
    SOUNDINGS_MAX = 256 /* Along one link. */
};

/* One pass of Sutherland-Hodgman: keeps what lies no further than `limit` towards `outward`. */
static PointList clip(Points ring, Point outward, double limit)
{
    PointList kept = {0};
    for (size_t i = 0; i < ring.count; i++) {
        Segment edge = ring_edge(ring, i);
        double from = point_dot(edge.a, outward) - limit, to = point_dot(edge.b, outward) - limit;
        if (from <= 0)
            vec_push(&kept, edge.a);
        if ((from <= 0) != (to <= 0))
            vec_push(&kept, segment_at(edge, from / (from - to)));
    }
    return kept;
}

void cover_add(Import *import, AreaKind kind, Points ring)
{
    PointList line = {0};
    Point outward = {1, 0};
    for (int side = 0; side < 4; side++, outward = point_right(outward)) {
        PointList kept = clip(ring, outward, fabs(point_dot(import->frame.max, outward)));
        vec_free(&line);
        line = kept;
        ring = points_of(&line);
    }
    if (ring.count >= 3 && ring_area(ring) >= AREA_MIN_M2)
        area_add(import->world, kind, ring);
    vec_free(&line);
}

static bool link_drowns(const World *world, Row link, IsWet *is_wet, void *context)
{
    if (world->link.bridge[link] || world->link.tunnel[link])
        return false;
    Segment segment = link_segment(world, link);
    int steps = (int)clamp(world->link.length_m[link] / SOUNDING_M, 1, SOUNDINGS_MAX);
    for (int step = 0; step <= steps; step++) {
        if (is_wet(context, segment_at(segment, (double)step / steps)))
            return true;
    }
    return false;
}

bool cover_drowns(const World *world, Box box, IsWet *is_wet, void *context)
{
    IdList near = {0};
    bool drowns = false;
    grid_find(&world->building_grid, box, &near);
    for (size_t i = 0; i < near.count && !drowns; i++)
        drowns =
            is_wet(context, building_point(world, table_row(&world->building.rows, near.items[i])));
    grid_find(&world->link_grid, box, &near);
    for (size_t i = 0; i < near.count && !drowns; i++)
        drowns = link_drowns(world, table_row(&world->link.rows, near.items[i]), is_wet, context);
    vec_free(&near);
    return drowns;
}

static bool is_inside(void *regions, Point point)
{
    return regions_label(regions, point, false);
}

bool cover_ring_drowns(const World *world, Points ring)
{
    Regions regions = {0};
    regions_add(&regions, ring, true);
    bool drowns = cover_drowns(world, ring_box(ring), is_inside, &regions);
    regions_free(&regions);
    return drowns;
}
