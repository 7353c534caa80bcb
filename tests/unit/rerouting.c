/* An edit that breaks more routes than one tick finds again. */
#include "tests/unit/streets.h"
#include "world/hash.h"
#include "world/roads.h"

enum {
    SIDE = 50,
    STREETS_DRIVEN = 20,
    CARS_IN_EACH = 12,
    CARS = STREETS_DRIVEN * CARS_IN_EACH,
};

/* A large grid of streets 100 m apart, with cars going east along some of them. */
static World *busy_grid(void)
{
    World *world = bare_land();
    LinkPlan plan = link_plan(world, ROAD_STREET, 1, 1);
    for (Id i = 0; i < SIDE * SIDE; i++) {
        Id column = i % SIDE, street = i / SIDE;
        node_add(world, (Point){100.0 * column, 100.0 * street});
        if (column)
            link_add(world, i, i + 1, &plan);
        if (street)
            link_add(world, i + 1 - SIDE, i + 1, &plan);
    }
    world_settle(world);
    for (int street = 1; street <= STREETS_DRIVEN; street++)
        send_trips(world, CARS_IN_EACH, 8, VEHICLE_CAR, (Point){0, 100.0 * street},
                   (Point){1200, 100.0 * street});
    run_ticks(world, 8 * CARS_IN_EACH + 2);
    cr_assert_eq(world->vehicle.rows.count, CARS);
    return world;
}

static uint32_t awaiting(const World *world)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->vehicle)
        count += vehicle_awaits_route(&world->vehicle, row);
    return count;
}

/* It leaves a way round by the first street. */
static void cut_the_streets(World *world)
{
    must_command(world, "demolish_road area=740,50;760,%d", 100 * STREETS_DRIVEN + 50);
}

Test(rerouting, goes_on_over_some_ticks_and_through_a_save)
{
    World *worlds[] = {busy_grid(), busy_grid()};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        cut_the_streets(worlds[i]);
        cr_assert_eq(awaiting(worlds[i]), CARS);
        run_ticks(worlds[i], 1);
        cr_assert(awaiting(worlds[i]) > 0 && awaiting(worlds[i]) < CARS);
        assert_sound(worlds[i]);
        worlds[i] = i ? saved_and_loaded(worlds[i]) : worlds[i];
        run_ticks(worlds[i], 4);
        cr_assert_eq(awaiting(worlds[i]), 0);
        cr_assert_eq(worlds[i]->vehicle.rows.count, CARS);
        assert_sound(worlds[i]);
    }
    cr_assert_str_eq(world_hash(worlds[0]).hex, world_hash(worlds[1]).hex);
    world_free(worlds[0]);
    world_free(worlds[1]);
}

Test(rerouting, one_who_is_not_served_in_time_waits_at_the_line_and_then_arrives)
{
    World *world = busy_grid();
    cut_the_streets(world);
    world->network.all_routed = true;
    run_ticks(world, 300);
    assert_sound(world);
    cr_assert_eq(awaiting(world), CARS);
    FOR_ROWS (row, &world->vehicle)
        cr_assert_lt(world->vehicle.speed_m_per_s[row], 0.5);

    world->network.all_routed = false;
    Sim *sim = sim_new(2);
    for (int tick = 0; tick < 4000 && world->vehicle.rows.count; tick++)
        sim_tick(sim, world);
    cr_assert_eq(sim_tally(sim).arrived, CARS);
    sim_free(sim);
    world_free(world);
}
