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
