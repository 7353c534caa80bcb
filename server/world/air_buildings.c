#include "world/air_buildings.h"
#include "base/triangles.h"
#include "world/land.h"

/* Beyond this, it is quicker to look through every building's height than to ask the grid. */
#define SHORT_PATH_M 250.0
#define HOVER_M 0.5

enum {
    BLOCK_ROWS = 64
};

static bool is_inside(const World *world, Row building, Vector point)
{
    return point.z < building_height_m(world, building) &&
           ring_contains(building_footprint(world, building), vector_ground(point));
}

static bool is_in_the_way(const World *world, Row building, Vector from, Vector to)
{
    double clearance_m = world->rules->drones.clearance_m;
    double height_m = building_height_m(world, building);
    Points footprint = building_footprint(world, building);
    if (least(from.z, to.z) >= height_m + clearance_m ||
        ring_distance(footprint, (Segment){vector_ground(from), vector_ground(to)}) >= clearance_m)
        return false;

    Triangles triangles = {0};
    triangles_of_prism(&triangles, footprint, height_m);
    bool struck = is_inside(world, building, from);
    FOR_EACH (triangle, &triangles)
        struck = struck || triangle_distance(triangle, from, to) < clearance_m;
    vec_free(&triangles);
    return struck;
}

/* Of a block of rows; a loop of fixed length is compiled to vector instructions. */
static uint8_t most_floors(const uint8_t *floors)
{
    uint8_t tallest = 0;
    for (size_t i = 0; i < BLOCK_ROWS; i++)
        tallest = floors[i] > tallest ? floors[i] : tallest;
    return tallest;
}

/* Lists every building that might be in the way. */
static void find_near(const World *world, Vector from, Vector to, IdList *ids)
{
    const BuildingTable *building = &world->building;
    double clearance_m = world->rules->drones.clearance_m;
    Segment track = {vector_ground(from), vector_ground(to)};
    if (point_distance(track.a, track.b) < SHORT_PATH_M) {
        grid_find(&world->building_grid, box_grow(segment_box(track), clearance_m), ids);
        return;
    }
    int cleared_floors = (int)((least(from.z, to.z) - clearance_m) / STOREY_M);
    Point way = segment_direction(track);
    double aside_m = world->building_grid.widest_m + clearance_m;
    for (Row first = 0; first < building->rows.end; first += BLOCK_ROWS) {
        bool whole = first + BLOCK_ROWS <= building->rows.end;
        if (whole && most_floors(building->floors + first) < cleared_floors)
            continue;
        for (Row row = first; row < (whole ? first + BLOCK_ROWS : building->rows.end); row++) {
            if (building->floors[row] >= cleared_floors && building->rows.id[row] &&
                fabs(point_cross(way, point_sub(building_point(world, row), track.a))) < aside_m)
                vec_push(ids, building->rows.id[row]);
        }
    }
}

double air_obstacle_m(const World *world, Vector from, Vector to)
{
    IdList ids = {0};
    find_near(world, from, to, &ids);
    double tallest_m = 0;
    FOR_EACH (id, &ids) {
        Row row = table_row(&world->building.rows, *id);
        if (building_height_m(world, row) > tallest_m && is_in_the_way(world, row, from, to))
            tallest_m = building_height_m(world, row);
    }
    vec_free(&ids);
    return tallest_m;
}

double air_pad_m(const World *world, Point point)
{
    double reach_m = world->rules->drones.clearance_m + HOVER_M, roof_m = 0;
    IdList ids = {0};
    grid_find(&world->building_grid, box_around(point, reach_m), &ids);
    FOR_EACH (id, &ids) {
        Row row = table_row(&world->building.rows, *id);
        if (ring_distance(building_footprint(world, row), (Segment){point, point}) < reach_m)
            roof_m = most(roof_m, building_height_m(world, row));
    }
    vec_free(&ids);
    return roof_m + reach_m;
}
