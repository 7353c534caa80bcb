/* Those who go by transit. */
#include "world/riders.h"
#include "line_fixtures.h"
#include "sim/travel/riding/stop_times.h"
#include "sim/travel/walking.h"
#include "world/hash.h"
#include "world/roads.h"

static Point street_near(const World *world, double x, double y)
{
    Id link = grid_nearest(&world->link_grid, (Point){x, y}, 2000, NULL, NULL);
    return segment_at(link_segment(world, row_of(world, link, link)), 0.5);
}

/* Nobody has a vehicle or likes to walk, and two loops meet in the middle. */
static World *town_with_lines(const char *settings)
{
    char *all = text_format("cars.licence_share=0 travel.bicycle_owners=0 choice.walk_minute=2 "
                            "clock.day_ticks=28800 %s",
                            settings);
    World *world = town(1500, 3, all);
    free(all);
    for (int side = -1; side <= 1; side += 2) {
        Point middle = street_near(world, 0, 0), north = street_near(world, side * 350, 250),
              south = street_near(world, side * 350, -250);
        must_command(world, "build_bus_line stops=%f,%f;%f,%f;%f,%f buses=4", middle.x, middle.y,
                     north.x, north.y, south.x, south.y);
    }
    return world;
}

static uint32_t sum_of(const Table *table, const uint32_t *column)
{
    uint32_t sum = 0;
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1))
        sum += column[row];
    return sum;
}

#define COUNTED(world, column)                                                                     \
    (sum_of(&(world)->boarding.rows, (world)->boarding.column) +                                   \
     sum_of(&(world)->boarding_now.rows, (world)->boarding_now.column))

Test(riders, board_at_open_doors_while_there_is_room_and_some_change)
{
    World *world = town_with_lines(
        "bus.places=4 bus.stop_reach_m=300 choice.change=0 riding.change_s=0 lines.fare=0");
    Map aboard = {0};
    for (int tick = 0; tick < 4000; tick++) {
        run_ticks(world, 1);
        FOR_ROWS (run, &world->run) {
            Id id = world->run.rows.id[run];
            cr_assert_leq(world->run.aboard[run], 4);
            cr_assert(world->run.aboard[run] == map_get(&aboard, id) ||
                      world->run.state[run] == RUN_OPEN);
            map_set(&aboard, id, world->run.aboard[run]);
        }
    }
    map_free(&aboard);
    assert_sound(world);
    cr_assert_gt(COUNTED(world, boardings), 50);
    cr_assert_eq(COUNTED(world, boardings), world->world.rides[0]);
    cr_assert_eq(COUNTED(world, boardings),
                 COUNTED(world, alightings) + sum_of(&world->run.rows, world->run.aboard));
    cr_assert_gt(COUNTED(world, left_behind), 0);
    uint32_t changed = 0;
    FOR_ROWS (row, &world->journey) {
        changed += world->journey.changes[row] > 0;
        if (world->journey.mode[row] == MODE_TRANSIT)
            cr_assert_gt(world->journey.distance_m[row], 100);
    }
    cr_assert_gt(changed, 0);
    world_free(world);
}

Test(riders, go_on_alike_after_loading_and_on_foot_when_their_line_closes)
{
    World *unbroken = town_with_lines("bus.places=60"), *broken = town_with_lines("bus.places=60");
    while (sum_of(&broken->run.rows, broken->run.aboard) < 5 || broken->rider.rows.count < 15) {
        run_ticks(broken, 20);
        cr_assert_lt(world_tick(broken), 4000);
    }
    broken = saved_and_loaded(broken);
    run_ticks(broken, 300);
    run_ticks(unbroken, world_tick(broken));
    cr_assert_str_eq(world_hash(broken).hex, world_hash(unbroken).hex);
    world_free(unbroken);

    cr_assert_gt(broken->rider.rows.count, 0);
    must_command(broken, "remove_bus_line line=1");
    must_command(broken, "remove_bus_line line=2");
    assert_sound(broken);
    cr_assert_eq(broken->rider.rows.count, 0);
    Id later = broken->traveller.rows.next_id;
    run_ticks(broken, 3000);
    FOR_ROWS (row, &broken->traveller)
        cr_assert_geq(broken->traveller.rows.id[row], later);
    world_free(broken);
}

Test(riders, who_wait_in_vain_plan_again_and_in_the_end_walk)
{
    World *world = town_with_lines("riding.patience_s=30");
    while (!riders_waiting(world, 1) && !riders_waiting(world, 2)) {
        run_ticks(world, 5);
        cr_assert_lt(world_tick(world), 4000);
    }
    must_command(world, "set_rule rule=bus.doors_opening_s value=600");
    uint8_t most_missed = 0;
    Id later = world->traveller.rows.next_id;
    for (int step = 0; step < 100; step++) {
        run_ticks(world, 40);
        FOR_ROWS (row, &world->rider)
            most_missed = (uint8_t)most(most_missed, world->rider.missed[row]);
    }
    cr_assert_gt(most_missed, 1);
    FOR_ROWS (row, &world->rider) {
        Id person = world->rider.person[row];
        cr_assert(world->rider.run[row] || map_get(&world->traveller_ids, person) >= later);
    }
    assert_sound(world);
    world_free(world);
}

Test(planner, walks_to_stops_take_as_long_as_a_walker_does)
{
    World *world = town_with_lines("bus.places=60");
    const RidePlanner *planner = planner_refresh(world);
    Router router = {0};
    StopWalks walks = {0};
    WalkPlan plan = {0};
    uint32_t found = 0;
    for (Row building = 0; building < world->building.rows.end; building += 7) {
        stop_walks_find(ride_search(&router), planner, world, foothold_of(world, building), &walks);
        for (uint32_t stop = 0; stop < planner->stops.count; stop++) {
            double seconds = INFINITY,
                   reach_s = world->rules->bus.stop_reach_m / world->rules->travel.walk_m_per_s;
            FOR_EACH (walk, &walks)
                seconds = walk->stop == stop ? walk->time * TICK_S : seconds;
            bool near =
                walking_find(&router, world, foothold_of(world, building),
                             foothold_at(world, planner->stops.items[stop].at), 5000, &plan) &&
                plan.seconds < reach_s - 1;
            cr_assert(near ? fabs(seconds - plan.seconds) < 1 : seconds > reach_s - 2, "%f s, %f s",
                      seconds, plan.seconds);
            found += near;
        }
    }
    cr_assert_gt(found, 50);
    vec_free(&walks);
    vec_free(&plan.route.legs);
    router_free(&router);
    world_free(world);
}

/* A ferry that takes 100 s. */
static Id crossing(World *world, Id from, Id to)
{
    NewCall calls[] = {{.stop = from}, {to, 100, 100, .link = 0}};
    return course_add(world, &(NewCourse){line_add(world, &(NewLine){.mode = TRANSIT_FERRY}),
                                          .guideway = GUIDEWAY_WATER, .items = calls, .count = 2});
}

static double seconds_between(const World *world, Id from, Id to)
{
    const RidePlanner *planner = planner_refresh(world);
    Router router = {0};
    StopWalks start = {&(StopWalk){planner_stop(planner, from, 0), 0}, 1, 1};
    stop_times_find(ride_search(&router), planner, &start, world_tick(world), 7200);
    int32_t ticks = stop_ticks(router.rides, planner_stop(planner, to, 0));
    router_free(&router);
    return ticks == TIME_NEVER ? -1 : ticks * TICK_S;
}

Test(planner, keeps_to_the_most_particular_rule_for_a_change)
{
    World *world = true_clock_land();
    Id station = stop_add(world, &(NewStop){.is_station = true}),
       west = stop_add(world, &(NewStop){.at = {-2000, 0}});
    Id pier = stop_add(world, &(NewStop){.station = station}),
       east = stop_add(world, &(NewStop){.at = {2000, 0}});
    depart_at(world, crossing(world, west, pier), 0);
    Id onward = crossing(world, pier, east);
    for (uint32_t leaves_s = 110; leaves_s < 1000; leaves_s += 100)
        depart_at(world, onward, leaves_s);
    cr_assert_eq(seconds_between(world, west, east), 310, "a minute to change");
    transfer_add(world, &(NewTransfer){station, station, .least_s = 300});
    cr_assert_eq(seconds_between(world, west, east), 510);
    transfer_add(world, &(NewTransfer){pier, pier, .forbidden = true});
    cr_assert_eq(seconds_between(world, west, east), -1);
    transfer_add(world, &(NewTransfer){station, station, .from_line = 2, .to_line = 1});
    cr_assert_eq(seconds_between(world, west, east), -1, "that is the other way");
    transfer_add(world, &(NewTransfer){station, station, .from_line = 1, .to_line = 2});
    cr_assert_eq(seconds_between(world, west, east), 210);
    world_free(world);
}
