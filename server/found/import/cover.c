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

void cover_add(Import *import, AreaKind kind, Points ring)
{
    PointList kept = {0};
    FOR_EACH (point, &ring)
        vec_push(&kept, *point);
    Point outward = {1, 0};
    for (int side = 0; side < 4; side++, outward = point_right(outward))
        ring_clip(&kept, outward.x + outward.y > 0 ? import->frame.max : import->frame.min,
                  outward);
    if (kept.count >= 3 && ring_area(points_of(&kept)) >= AREA_MIN_M2)
        area_add(import->world, kind, points_of(&kept));
    vec_free(&kept);
}

static bool link_drowns(const World *world, Row link, IsWet *is_wet, void *context)
{
    /* Paths and service roads run out along piers, and through fords. */
    if (!link_is_on_ground(world, link) || !road_kind_is_public(world->link.kind[link]))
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
