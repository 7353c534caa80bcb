#include "sim/travel/trips.h"
#include "tests/unit/streets.h"

typedef enum {
    AS_BUILT,
    SIGNALS,
    STOP_SIGNS,
    ROUNDABOUT,
    LOWER_LIMIT,
    CURES
} Cure;

/* An hour of a car every so often from each arm of a crossroads, most of them going straight. */
static World *busy_crossroads(Cure cure, int every_ticks)
{
    World *world = bare_land();
    must_command(world, "build_road points=-300,0;300,0 kind=primary");
    must_command(world, "build_road points=0,-300;0,300 kind=tertiary");
    Id middle = node_at(world, 0, 0);
    Id arms[] = {node_at(world, -300, 0), node_at(world, 0, 300), node_at(world, 300, 0),
                 node_at(world, 0, -300)};
    FOR_ROWS (row, &world->link)
        must_command(world, "set_limit link=%u kmh=%d", world->link.rows.id[row],
                     cure == LOWER_LIMIT ? 30 : 50);
    if (cure == ROUNDABOUT)
        must_command(world, "build_roundabout node=%u", middle);
    else
        must_command(world, "set_junction node=%u control=%s", middle,
                     cure == SIGNALS      ? "signals"
                     : cure == STOP_SIGNS ? "stop"
                                          : "priority");
    Luck luck = {11};
    for (int trip = 0; trip < 4 * 7200 / every_ticks; trip++) {
        uint32_t turn = luck_chance(&luck, 0.7) ? 2 : 1 + 2 * luck_below(&luck, 2);
        trips_add(world, luck_below(&luck, 7200), VEHICLE_CAR, arms[trip % 4],
                  arms[(trip + turn) % 4]);
    }
    run_ticks(world, 7400);
    assert_sound(world);
    return world;
}

static double near_misses(const World *world)
{
    double count = 0;
    FOR_ROWS (row, &world->junction_risk)
        count += world->junction_risk.near_misses[row];
    return count;
}

Test(air, a_busy_priority_junction_has_more_near_misses_than_any_cure)
{
    World *world = busy_crossroads(AS_BUILT, 25);
    double uncured = near_misses(world);
    cr_assert_geq(uncured, 20);
    world_free(world);
    for (Cure cure = AS_BUILT; cure < CURES; cure++) {
        /* As built, with a quarter of the traffic. */
        world = busy_crossroads(cure, cure == AS_BUILT ? 100 : 25);
        cr_assert_lt(near_misses(world), uncured / 4, "cure %d: %g", cure, near_misses(world));
        world_free(world);
    }
}

Test(air, a_junction_keeps_its_last_near_miss_and_its_count_fades)
{
    World *world = busy_crossroads(AS_BUILT, 40);
    const JunctionRiskTable *risk = &world->junction_risk;
    cr_assert(risk->rows.count == 1 && risk->node[0] == node_at(world, 0, 0));
    cr_assert(risk->closing_kmh[0] >= 45 && risk->distance_m[0] <= 10);
    cr_assert_neq(risk->crossing_link[0], risk->coming_link[0]);
    double before = near_misses(world);
    run_days(world, 2);
    cr_assert_float_eq(near_misses(world), before * 0.8 * 0.8, 1e-9);

    while (world->link.rows.count)
        must_command(world, "demolish_road link=%u",
                     world->link.rows.id[table_next(&world->link.rows, 0)]);
    assert_sound(world);
    run_days(world, 1);
    cr_assert_eq(risk->rows.count, 0);
    world_free(world);
}
