#include "game/game.h"
#include "tests/unit/fixtures.h"
#include "world/hash.h"

Test(determinism, saving_and_loading_at_any_moment_changes_nothing)
{
    World *unbroken = town(800, 4, "clock.day_ticks=2400 travel.car_overhead_s=0");
    World *broken = town(800, 4, "clock.day_ticks=2400 travel.car_overhead_s=0");
    Luck luck = {7};
    int with_traffic = 0;
    for (int round = 0; round < 20; round++) {
        /* Commands, because random_edit picks by row, and loading closes rows up. */
        for (int edit = 0; edit < 5; edit++) {
            Error error;
            if (!random_edit(unbroken, &luck))
                continue;
            LoggedCommand logged = command_logged(unbroken, unbroken->command_log.rows.end - 1);
            cr_assert(command_repeat(broken, &logged, &error), "%s", error.text);
        }
        with_traffic += broken->vehicle.rows.count > 0;
        broken = saved_and_loaded(broken);
        uint32_t ticks = 1 + luck_below(&luck, 600);
        run_ticks(unbroken, ticks);
        run_ticks(broken, ticks);
        cr_assert_str_eq(world_hash(broken).hex, world_hash(unbroken).hex, "round %d", round);
    }
    cr_assert(with_traffic >= 5 && world_day(broken) >= 2);
    world_free(unbroken);
    world_free(broken);
}

Test(determinism, a_turn_taken_in_slices_is_sound_and_can_be_saved_at_any_step)
{
    const char *city = "clock.day_ticks=2400 clock.residents_per_tick=200";
    World *unbroken = town(700, 4, city), *broken = town(700, 4, city);
    run_ticks(unbroken, 1720);
    run_ticks(broken, 1720);
    cr_assert_eq(broken->world.halvings[0], 2);
    for (int round = 0; round < 14; round++) {
        broken = saved_and_loaded(broken);
        for (int tick = 0; tick < 7; tick++) {
            run_ticks(broken, 1);
            assert_sound(broken);
        }
    }
    run_ticks(unbroken, INT64_C(14) * 7);
    cr_assert_str_eq(world_hash(broken).hex, world_hash(unbroken).hex);
    const DailyTable *daily = &unbroken->daily;
    cr_assert(daily->rows.count == 1 && daily->births[0] > 0 && daily->deaths[0] > 0);
    cr_assert_eq(daily->population[0], 700 + daily->births[0] - daily->deaths[0] +
                                           daily->arrivals[0] - daily->departures[0]);
    world_free(unbroken);
    world_free(broken);
}

Test(determinism, no_result_depends_on_a_cache)
{
    const char *rush = "clock.day_ticks=3600 travel.car_overhead_s=30";
    World *kept = town(2500, 5, rush), *rebuilt = town(2500, 5, rush);
    Sim *sim = sim_new(1);
    Luck luck = {9};
    Outcome outcome;
    Error error;
    for (int tick = 0; tick < 1200; tick++) {
        Id from = kept->node.rows.id[random_row(&kept->node.rows, &luck)];
        Id to = kept->node.rows.id[random_row(&kept->node.rows, &luck)];
        if (tick % 8 ? try_command(kept, &outcome, "add_trips trips=0\t%u\t%u\t%s", from, to,
                                   enum_vehicle_kind.values[tick % VEHICLE_TRAM])
                     : random_edit(kept, &luck)) {
            LoggedCommand logged = command_logged(kept, kept->command_log.rows.end - 1);
            cr_assert(command_repeat(rebuilt, &logged, &error), "%s", error.text);
        }
        game_tick(sim, kept);
        network_free(&rebuilt->network);
        rebuilt->graph.stale = true;
        world_settle(rebuilt);
        run_ticks(rebuilt, 1);
        cr_assert_eq(table_hash(&rebuilt->vehicle.rows), table_hash(&kept->vehicle.rows), "tick %d",
                     tick);
    }
    cr_assert_gt(kept->trip.rows.next_id, 1000);
    cr_assert_str_eq(world_hash(rebuilt).hex, world_hash(kept).hex);
    sim_free(sim);
    world_free(kept);
    world_free(rebuilt);
}
