#include "sim/people/person.h"
#include "sim/people/schedule.h"
#include "sim/traffic/travel.h"
#include "tests/unit/fixtures.h"
#include "world/roads.h"

static RoadSpot spot(const World *world, Id link, double along_m)
{
    return (RoadSpot){table_row(&world->link.rows, link), along_m, 0};
}

/* Puts a resident of building 1 into a car. */
static Row add_car(World *world, RoadSpot from, RoadSpot to)
{
    Router router = {0};
    Itinerary way = {0};
    cr_assert(router_find(&router, world, MODE_DRIVE, from, to, &way));
    Row person = person_add_stranger(world, world->person.rows.count, SEX_FEMALE, NULL, 1);
    schedule_drive(world, person, 1);
    Row vehicle = table_add(&world->vehicle.rows);
    world->vehicle.person[vehicle] = world->person.rows.id[person];
    travel_follow(world, vehicle, &way);
    vec_free(&way.legs);
    router_free(&router);
    return vehicle;
}

Test(traffic, cars_queue_at_a_red_light_and_leave_in_order)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;110,0;120,0;130,0;600,0 kind=secondary");
    must_command(world, "build_building at=590,15");
    world->node.signals[3] = true;
    world->rules->traffic.green_s = 60; /* East-west traffic waits out the first minute. */
    for (int i = 0; i < 8; i++)
        add_car(world, spot(world, 1, 100 - 12 * i), spot(world, 4, 460));

    run_ticks(world, 100);
    cr_assert_float_eq(vehicle_point(world, 0).x, 125, 1, "the first waits at the line");
    for (Row car = 1; car < 8; car++) {
        cr_assert_lt(world->vehicle.speed_m_per_s[car], 0.1);
        cr_assert_float_eq(vehicle_point(world, car - 1).x - vehicle_point(world, car).x, 7, 0.5);
    }
    while (world->vehicle.rows.count == 8) {
        for (Row car = 1; car < 8; car++)
            cr_assert_geq(vehicle_point(world, car - 1).x - vehicle_point(world, car).x, 5);
        run_ticks(world, 1);
        cr_assert_lt(world_tick(world), 300);
    }
    cr_assert_eq(world->world.gridlocks[0], 0, "a queue is no gridlock");
    world_free(world);
}

Test(traffic, a_packed_ring_clears)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;21,0;21,21;0,21;0,0 oneway=yes");
    must_command(world, "build_building at=10,-15");
    for (Id link = 1; link <= 4; link++) {
        for (int place = 0; place < 3; place++)
            add_car(world, spot(world, link, 19.9 - 6.9 * place),
                    spot(world, (link + 1) % 4 + 1, 9));
    }
    world->rules->traffic.gap_m = 2.5;
    run_ticks(world, 1500);
    cr_assert_gt(world->world.gridlocks[0], 0);
    cr_assert_eq(world->world.arrived[0], 12);
    world_free(world);
}

/* Bellman and Ford's way, to check A* against. */
static double *quickest_ms_from(const World *world, Row start)
{
    double *ms = memory_new(world->node.rows.end, sizeof *ms);
    FOR_ROWS (node, &world->node)
        ms[node] = node == start ? 0 : INFINITY;
    for (bool improved = true; improved;) {
        improved = false;
        FOR_ROWS (node, &world->node) {
            Arms arms = graph_arms(&world->graph, node);
            FOR_EACH (arm, &arms) {
                if (arm->drive_ms && ms[node] + arm->drive_ms < ms[arm->far_node]) {
                    ms[arm->far_node] = ms[node] + arm->drive_ms;
                    improved = true;
                }
            }
        }
    }
    return ms;
}

Test(router, finds_the_quickest_way)
{
    World *world = town(3000, 2, NULL);
    const LinkTable *link = &world->link;
    Luck luck = {6};
    Router router = {0};
    Itinerary way = {0};
    for (int trial = 0; trial < 40; trial++) {
        Row from = random_row(&link->rows, &luck), to = random_row(&link->rows, &luck);
        double *ms = quickest_ms_from(world, table_row(&world->node.rows, link->to_node[from]));
        if (from != to) {
            cr_assert(router_find(&router, world, MODE_DRIVE,
                                  (RoadSpot){from, link->length_m[from], 1}, (RoadSpot){to, 0, 1},
                                  &way));
            double found_ms = 0;
            for (size_t i = 1; i + 1 < way.legs.count; i++) {
                Row row = table_row(&link->rows, leg_link(way.legs.items[i]));
                found_ms += link->length_m[row] * 3600 / link->speed_limit_kmh[row];
            }
            cr_assert_float_eq(found_ms, ms[table_row(&world->node.rows, link->from_node[to])],
                               (double)way.legs.count);
        }
        free(ms);
    }
    vec_free(&way.legs);
    router_free(&router);
    world_free(world);
}

Test(router, only_walkers_go_against_a_one_way_road)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;100,0;200,0 oneway=yes");
    Router router = {0};
    Itinerary way = {0};
    RoadSpot west = spot(world, 1, 10), east = spot(world, 2, 50);
    cr_assert_not(router_find(&router, world, MODE_DRIVE, east, west, &way));
    cr_assert(router_find(&router, world, MODE_WALK, east, west, &way));
    cr_assert_eq(way.length_m, 140);
    vec_free(&way.legs);
    router_free(&router);
    world_free(world);
}
