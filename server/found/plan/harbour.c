#include "found/plan/draft.h"
#include "world/land.h"
#include "world/roads.h"

#define QUAY_M 7.0
#define PIER_WIDTH_M 7.0
#define PIER_LENGTH_M 60.0
#define SEARCH_M 190.0
#define SEARCH_STEP_M 2.0

typedef struct {
    Point centre, seaward;
    Point corners[4];
} Berth;

typedef struct {
    World *world;
    const Terrain *terrain;
    Point shift;
    double width_m, depth_m;
} QuaySearch;

static double dry_m(const QuaySearch *search, Point at)
{
    return terrain_dry_m(search->terrain, point_sub(at, search->shift));
}

/* Slides from a road towards the water until only the quay is left. */
static bool find_berth(const QuaySearch *search, Point road, Berth *berth)
{
    for (int step = 0; step * SEARCH_STEP_M < SEARCH_M; step++) {
        berth->seaward = point_scale(
            raster_uphill(&search->terrain->water, point_sub(road, search->shift), 30), -1);
        road = point_step(road, berth->seaward, SEARCH_STEP_M);
        berth->centre = road;
        rectangle(road, point_right(berth->seaward), search->width_m, search->depth_m,
                  berth->corners);
        double nearest_m = dry_m(search, point_step(road, berth->seaward, search->depth_m / 2));
        for (size_t i = 0; i < COUNT_OF(berth->corners); i++) {
            berth->corners[i] = point_round_cm(berth->corners[i]);
            nearest_m = least(nearest_m, dry_m(search, berth->corners[i]));
        }
        if (nearest_m < QUAY_M)
            return !land_obstacle(search->world, (Points){berth->corners, 4}).id;
    }
    return false;
}

/* A pier is an island, from the water's edge outwards. */
static void add_pier(const QuaySearch *search, Point from, Point seaward, double length_m)
{
    for (int step = 0; step < 60 && dry_m(search, from) > 1.5; step++)
        from = point_step(from, seaward, 1);
    if (dry_m(search, point_step(from, seaward, length_m + 30)) > -25)
        return;
    Point corners[4];
    rectangle(point_step(from, seaward, length_m / 2), seaward, length_m, PIER_WIDTH_M, corners);
    area_add(search->world, AREA_ISLAND, (Points){corners, COUNT_OF(corners)});
}

void harbour_build(World *world, const Draft *draft, Point shift)
{
    const BuildingRules *rules = &world->rules->building[BUILDING_PORT];
    QuaySearch search = {world, &draft->terrain, shift, least(rules->width_m, 80),
                         least(rules->depth_m, 28)};
    /* Near the centre and a road, and on the sea rather than up the river. */
    Heap order = {0};
    FOR_ROWS (link, &world->link) {
        Point at = point_sub(segment_at(link_segment(world, link), 0.5), shift);
        double cost_m =
            point_distance(at, draft->centre) + 6 * most(raster_at(&draft->terrain.sea, at), 0) +
            12 * most(raster_at(&draft->terrain.sea, at) - terrain_dry_m(&draft->terrain, at), 0);
        if (!world->link.bridge[link])
            heap_push(&order, (uint64_t)cost_m, link);
    }
    Berth berth;
    bool found = false;
    while (order.count && !found)
        found = find_berth(&search, segment_at(link_segment(world, heap_pop(&order).value), 0.5),
                           &berth);
    vec_free(&order);
    if (!found)
        return;

    building_add(world, BUILDING_PORT, (Points){berth.corners, COUNT_OF(berth.corners)},
                 (uint8_t)rules->floors);
    for (int side = -1; side <= 1; side += 2)
        add_pier(&search,
                 point_step(berth.centre, point_right(berth.seaward), side * search.width_m * 0.35),
                 berth.seaward, PIER_LENGTH_M * (1 + 0.2 * side));
}
