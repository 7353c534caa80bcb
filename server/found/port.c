/* A town's way to the outside: its quay, or else its gateways. One by the sea that no main road
 * leaves, such as an island, gets a freight yard for its port. */
#include "found/society.h"
#include "sim/land/lots.h"
#include "sim/land/reach.h"
#include "world/roads.h"

/* Further out than this beyond the last home, a yard would only lengthen every delivery. */
#define OUTSKIRTS_M 500.0

enum {
    SITES_TRIED = 400
};

static bool try_site(World *world, Row link, double side)
{
    Segment line = link_segment(world, link);
    Siting siting;
    if (!lot_find(
            world,
            point_step(segment_at(line, 0.5), point_right(segment_direction(line)), 15 * side),
            BUILDING_PORT, &siting))
        return false;
    Row row = building_add(world, BUILDING_PORT, siting_footprint(&siting), 1);
    reach_update(world, 0);
    if (!building_is_served(world, row)) {
        building_remove(world, row);
        return false;
    }
    world->world.port[0] = world->building.rows.id[row];
    return true;
}

void port_found(World *world)
{
    Point middle = {0, 0};
    double spread_m = 0, households = world->household.rows.count;
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == BUILDING_PORT) {
            world->world.port[0] = world->building.rows.id[row];
            return;
        }
    }
    if (households == 0 || gateways_found(world))
        return;
    FOR_ROWS (row, &world->household)
        middle =
            point_step(middle, building_point(world, household_home(world, row)), 1 / households);
    FOR_ROWS (row, &world->household)
        spread_m +=
            point_distance(middle, building_point(world, household_home(world, row))) / households;

    Heap sites = {0};
    FOR_ROWS (link, &world->link) {
        double off_m = fabs(segment_distance(link_segment(world, link), middle) - 1.5 * spread_m -
                            OUTSKIRTS_M);
        if (link_is_town_road(world, link))
            heap_push(&sites,
                      (uint64_t)(off_m + 150.0 * world->link.kind[link] +
                                 600.0 * world->link.oneway[link]),
                      link);
    }
    for (int tried = 0; sites.count && tried < SITES_TRIED; tried++) {
        Row link = heap_pop(&sites).value;
        if (try_site(world, link, 1) || try_site(world, link, -1))
            break;
    }
    vec_free(&sites);
}
