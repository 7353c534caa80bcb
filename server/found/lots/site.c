#include "found/lots/site.h"
#include "world/land.h"
#include "world/roads.h"

static bool touches_lot(Site *site, Points yard)
{
    grid_find(&site->grid, ring_box(yard), &site->near);
    FOR_EACH (id, &site->near) {
        if (rings_overlap(yard, lot_footprint(&site->lots.items[*id - 1])))
            return true;
    }
    return false;
}

static bool touches_green(Site *site, Points footprint, bool clear_forest)
{
    const World *world = site->world;
    grid_find(&world->area_grid, ring_box(footprint), &site->near);
    FOR_EACH (id, &site->near) {
        Row area = table_row(&world->area.rows, *id);
        AreaKind kind = world->area.kind[area];
        Points outline = area_outline(world, area);
        if ((kind == AREA_PARK || (kind == AREA_FOREST && !clear_forest)) &&
            rings_overlap(footprint, outline))
            return true;
    }
    return false;
}

bool site_has_room(Site *site, const Lot *lot, double gap_m, bool clear_forest)
{
    Points footprint = lot_footprint(lot);
    Point centre = point_round_cm(ring_centre(footprint));
    Segment front = ring_edge(footprint, 0), side = ring_edge(footprint, 1);
    Point corners[4];
    rectangle(centre, segment_direction(front), point_distance(front.a, front.b) + 2 * gap_m,
              point_distance(side.a, side.b) + 2 * gap_m, corners);
    Points yard = {corners, COUNT_OF(corners)};

    if (!box_is_on_map(ring_box(yard)) || touches_lot(site, yard) ||
        land_obstacle(site->world, footprint).id || touches_green(site, footprint, clear_forest))
        return false;
    Row street = land_nearest_street(site->world, centre);
    return street != NO_ROW && link_is_in_main_piece(site->world, street);
}

void site_add(Site *site, const Lot *lot)
{
    vec_push(&site->lots, *lot);
    grid_insert(&site->grid, (uint32_t)site->lots.count, ring_box(lot_footprint(lot)));
}

void site_build(const Site *site)
{
    FOR_EACH (lot, &site->lots)
        building_add(site->world, lot->kind, lot_footprint(lot), lot->floors);
}

void site_free(Site *site)
{
    vec_free(&site->lots);
    grid_free(&site->grid);
    vec_free(&site->near);
}
