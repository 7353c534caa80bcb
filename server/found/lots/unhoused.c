#include "found/lots/unhoused.h"
#include "found/lots/design.h"
#include "world/roads.h"
#include "world/society.h"

#define STEP_M 6.0
#define NEIGHBOUR_M 60.0
/* Of a place that does not need a building to itself, against the rules' width and depth. */
#define SMALL_SIZE 0.65
#define PART_M2 100.0

enum {
    STEPS = 4, /* Each way along the street. */
    ROWS_MAX = 8,
};

static bool find_lot(Site *site, const MappedPlace *place, Lot *lot)
{
    const World *world = site->world;
    Row link = land_nearest_street(world, place->at);
    if (link == NO_ROW)
        return false;
    BuildingKind kind =
        place->type->kind == BUILDING_HOSPITAL ? BUILDING_CLINIC : place->type->kind;
    Segment line = link_segment(world, link);
    double side_m = point_dot(point_sub(place->at, line.a), point_right(segment_direction(line)));
    if (side_m < 0)
        line = (Segment){line.b, line.a};
    double size = place->type->kind == BUILDING_HOSPITAL ? 2 : place->type->large ? 1 : SMALL_SIZE;
    double along_m = point_dot(point_sub(place->at, line.a), segment_direction(line));
    double row_m = world->rules->building[kind].depth_m * size + lot_gap_m(kind);
    int own_row = (int)clamp(fabs(side_m) / row_m - 1, 0, ROWS_MAX);
    for (int row = own_row; row <= own_row + 1; row++) {
        for (int step = 0; step <= 2 * STEPS; step++) {
            double aside_m = STEP_M * (step % 2 ? -(step + 1) : step) / 2;
            *lot = lot_design(site, kind, (Bulk){size, 1, 0},
                              (LotSpot){link, line, along_m + aside_m, row});
            lot->floors = (uint8_t)(world->rules->building[kind].floors * ceil(size));
            if (site_has_room(site, lot, 0, true))
                return true;
        }
    }
    return false;
}

static double to_roomy(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row row = row_of(world, building, id);
    bool roomy = !world->building.part_of[row] && world->building.kind[row] != BUILDING_SHED &&
                 building_floor_m2(world, row) >= 2 * PART_M2;
    return roomy ? point_distance(building_point(world, row), from) : INFINITY;
}

void unhoused_provide(World *world, const MappedPlaces *places)
{
    Site site = {.world = world};
    FOR_EACH (place, places) {
        Lot lot;
        if (find_lot(&site, place, &lot)) {
            site_add(&site, &lot);
            place_install(place, world,
                          building_add(world, lot.kind, lot_footprint(&lot), lot.floors));
            continue;
        }
        Row whole =
            find_of(world, building,
                    grid_nearest(&world->building_grid, place->at, NEIGHBOUR_M, to_roomy, world));
        if (whole != NO_ROW)
            place_install(place, world,
                          building_add_part(world, whole, place->type->kind,
                                            least(PART_M2, world->building.area_m2[whole]), 1));
    }
    site_free(&site);
}
