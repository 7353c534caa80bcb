#include "sim/economy/port.h"
#include "sim/people/activity.h"
#include "sim/travel/walking.h"
#include "tests/unit/streets.h"
#include "world/roads.h"

static DailyTable *after_a_day(World *world)
{
    run_days(world, 1);
    assert_sound(world);
    return &world->daily;
}

Test(modes, people_drive_less_when_it_takes_longer)
{
    World *easy = town(3000, 1, "travel.car_overhead_s=60"),
          *hard = town(3000, 1, "travel.car_overhead_s=400");
    DailyTable *driving = after_a_day(easy), *walking = after_a_day(hard);
    cr_assert_gt(driving->trips[0] - driving->cycled[0],
                 2 * (walking->trips[0] - walking->cycled[0]));
    cr_assert_gt(walking->cycled[0], driving->cycled[0]);
    cr_assert_gt(walking->walks[0], driving->walks[0]);
    world_free(easy);
    world_free(hard);
}

Test(modes, a_crowd_that_leaves_one_door_does_not_all_queue_at_the_kerb)
{
    World *world = town(3000, 1, "travel.car_overhead_s=0 clock.day_ticks=172800");
    Id port = world->building.rows.id[port_building(world)];
    FOR_ROWS (row, &world->person) {
        activity_begin(world, row, ACTIVITY_VISITING, port);
        activity_end_at(world, row, 1 + row / 10);
    }
    run_ticks(world, 301);
    assert_sound(world);
    cr_assert(world->vehicle.rows.count > 50 && world->vehicle.rows.count < 600, "%u vehicles",
              world->vehicle.rows.count);
    cr_assert_gt(world->walk.rows.count, 2000);
    world_free(world);
}

/* A town where few would drive, with a line between its outermost workplaces and its middle. */
static World *town_with_buses(void)
{
    World *world =
        town(4000, 3, "travel.car_overhead_s=3000 travel.bicycle_owners=0 bus.places=12");
    Text stops = {0};
    static const Point ways[] = {{1, 0}, {0, 0}, {0, 1}, {-1, 0}, {0.1, 0.1}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Point at = point_scale(ways[i], 600);
        Row link =
            table_row(&world->link.rows, grid_nearest(&world->link_grid, at, 2000, NULL, NULL));
        at = segment_at(link_segment(world, link), 0.5);
        text_append(&stops, "%f,%f;", at.x, at.y);
    }
    must_command(world, "build_bus_line stops=%s buses=10", stops.items);
    vec_free(&stops);
    return world;
}

Test(buses, passengers_get_on_and_off_only_while_the_doors_are_open)
{
    World *world = town_with_buses();
    const VehicleTable *vehicle = &world->vehicle;
    uint32_t aboard[11] = {0}, boardings = 0, alightings = 0;
    uint8_t doors[11];
    int64_t since[11] = {0};
    memset(doors, DOORS_OPENING, sizeof doors);
    static const int64_t lasts_ticks[] = {
        [DOORS_OPENING] = 4, [DOORS_OPEN] = 16, [DOORS_CLOSING] = 4};

    for (int tick = 0; tick < 3000; tick++) {
        run_ticks(world, 1);
        for (Id bus = 1; bus <= 10; bus++) {
            Row row = table_row(&vehicle->rows, bus);
            uint32_t now = 0;
            FOR_ROWS (ride, &world->ride)
                now += world->ride.bus[ride] == bus;
            cr_assert(now == aboard[bus] || vehicle->doors[row] == DOORS_OPEN);
            cr_assert(vehicle->doors[row] == DOORS_CLOSED || vehicle->speed_m_per_s[row] == 0);
            cr_assert_leq(now, 12);
            *(now > aboard[bus] ? &boardings : &alightings) += now != aboard[bus];
            aboard[bus] = now;
            if (vehicle->doors[row] == doors[bus])
                continue;
            cr_assert_eq(vehicle->doors[row], (doors[bus] + 1) % DOOR_STATES);
            cr_assert(doors[bus] == DOORS_CLOSED ||
                      world_tick(world) - since[bus] == lasts_ticks[doors[bus]]);
            doors[bus] = vehicle->doors[row];
            since[bus] = world_tick(world);
        }
    }
    assert_sound(world);
    cr_assert(boardings > 10 && alightings > 10, "%u, %u", boardings, alightings);
    cr_assert_eq(world->bus_line.boardings[0], world->world.rides[0]);
    world_free(world);
}

Test(buses, closing_a_line_sends_its_passengers_on_foot)
{
    World *world = town_with_buses();
    while (world->world.rides[0] < 20) {
        run_ticks(world, 10);
        cr_assert_lt(world_tick(world), 3000);
    }
    cr_assert_gt(world->ride.rows.count, 0);
    must_command(world, "remove_bus_line line=1");
    assert_sound(world);
    cr_assert_eq(world->ride.rows.count + world->bus_stop.rows.count, 0);
    assert_refused(world, "no road for buses", "build_bus_line stops=9000,0;0,9000");
    must_command(world, "build_road points=90000,0;90200,0 oneway=yes");
    assert_refused(world, "cannot get from stop 2 to stop 1",
                   "build_bus_line stops=90050,0;90150,0");
    world_free(world);
}

Test(trips, one_that_is_cut_off_is_reported_once)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;500,0;600,0;1000,0");
    send_trips(world, 3, 10, VEHICLE_CAR, (Point){0, 0}, (Point){1000, 0});
    run_ticks(world, 15);
    must_command(world, "demolish_road link=2");
    cr_assert_lt(run_until_empty(world, 100), 10);
    cr_assert_eq(world->world.unroutable[0], 3);
    cr_assert_eq(world->incident.rows.count, 3);
    world_free(world);
}

Test(trips, an_edit_elsewhere_leaves_a_driver_undisturbed_and_a_split_barely_moves_one)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;1000,0");
    send_trips(world, 1, 0, VEHICLE_CAR, (Point){0, 0}, (Point){1000, 0});
    run_ticks(world, 100);
    Point before = vehicle_point(world, 0);
    float offset_m = world->vehicle.offset_m[0], speed = world->vehicle.speed_m_per_s[0];
    must_command(world, "build_road points=0,500;1000,500");
    cr_assert_eq(world->vehicle.offset_m[0], offset_m);

    must_command(world, "build_road points=200,-100;200,100");
    cr_assert_lt(point_distance(vehicle_point(world, 0), before), 0.1);
    cr_assert_eq(world->vehicle.speed_m_per_s[0], speed);
    run_until_empty(world, 300);
    cr_assert_eq(world->world.arrived[0], 1);
    world_free(world);
}
