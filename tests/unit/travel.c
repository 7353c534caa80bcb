#include "sim/economy/port.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/driving.h"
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
    World *easy = town(1000, 1, "travel.car_overhead_s=60"),
          *hard = town(1000, 1, "travel.car_overhead_s=3600");
    DailyTable *driving = after_a_day(easy), *walking = after_a_day(hard);
    cr_assert_gt(driving->trips[0] - driving->cycled[0],
                 2 * (walking->trips[0] - walking->cycled[0]));
    cr_assert_gt(walking->cycled[0], driving->cycled[0]);
    cr_assert_gt(walking->walks[0], driving->walks[0]);
    world_free(easy);
    world_free(hard);
}

Test(modes, a_queue_to_pull_out_from_their_kerb_puts_drivers_off)
{
    World *world = town(500, 1, NULL);
    Row home = person_home(world, 0), port = port_building(world);
    Router router = {0};
    DrivePlan plan = {0};
    lanes_occupy(world);
    cr_assert(driving_plan(&router, world, 0, VEHICLE_CAR, home, port, 0, INFINITY, &plan));
    double alone_s = plan.seconds;
    for (int i = 0; i < 60; i++)
        vehicle_add(world, VEHICLE_CAR, (Errand){.to_node = 1}, &plan.itinerary);
    cr_assert(driving_plan(&router, world, 0, VEHICLE_CAR, home, port, 0, INFINITY, &plan));
    cr_assert_gt(plan.seconds, alone_s + 120);
    vec_free(&plan.itinerary.legs);
    router_free(&router);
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
