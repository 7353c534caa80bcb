#include "tests/unit/fixtures.h"
#include "world/hash.h"
#include "world/roads.h"

/* Of what a player sees on the map, whatever ids have since been used up. */
static uint64_t map_hash(World *world)
{
    uint64_t hash = 0;
    static const TableId tables[] = {TABLE_node, TABLE_link, TABLE_turn_ban};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        Table *table = world_table(world, tables[i]);
        Id next_id = table->next_id;
        table->next_id = 0;
        hash = luck_mix(hash + table_hash(table));
        table->next_id = next_id;
    }
    FOR_ROWS (row, &world->building)
        hash += luck_mix(world->building.rows.id[row] + (uint64_t)world->building.area_m2[row]);
    FOR_ROWS (row, &world->plot)
        hash += luck_mix(plot_key(world->plot.x[row], world->plot.y[row]) + world->plot.zone[row]);
    return hash + world->bus_stop.rows.count;
}

Test(undo, takes_any_run_of_edits_back_exactly_under_traffic)
{
    World *world = town(1500, 2,
                        "travel.car_overhead_s=0 caretaker.enabled=no land.spare_homes=0 "
                        "migration.arrivals_per_year=0");
    Luck luck = {5};
    Outcome outcome;
    run_ticks(world, 500);
    /* Nothing is to be built on what is zoned. */
    memset(world->demand.wanted, 0, BUILDING_KINDS * sizeof *world->demand.wanted);
    int undone = 0, with_traffic = 0;
    for (int round = 0; round < 40; round++) {
        uint64_t hashes[5];
        int depth = 0;
        while (depth < 1 + round % 5) {
            hashes[depth] = map_hash(world);
            Id relics = world->relic.rows.next_id;
            /* A line that is opened again has a new id, so those are taken back singly. */
            if (random_edit(world, &luck) && world->relic.rows.next_id > relics && ++depth &&
                world->bus_line.rows.count)
                break;
            run_ticks(world, 2);
        }
        with_traffic += world->vehicle.rows.count > 10;
        while (depth-- > 0) {
            cr_assert(try_command(world, &outcome, "undo"), "round %d: %s", round,
                      outcome.error.text);
            cr_assert_eq(map_hash(world), hashes[depth], "round %d: %s", round, outcome.summary);
            assert_sound(world);
            run_ticks(world, 2);
            undone++;
        }
    }
    cr_assert(undone > 90 && with_traffic > 25, "%d, %d", undone, with_traffic);
    assert_refused(world, "nothing to undo", "undo");
    world_free(world);
}

Test(undo, and_redo_keep_their_order_until_something_new_is_built)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0");
    must_command(world, "build_road points=100,-50;100,50");
    must_command(world, "undo");
    must_command(world, "undo");
    cr_assert_eq(world->link.rows.count, 0);
    assert_summary(world, "200 m", "redo");
    must_command(world, "undo");
    assert_summary(world, "200 m", "redo");
    assert_summary(world, "100 m", "redo");
    cr_assert_eq(world->link.rows.count, 4);
    must_command(world, "undo");
    must_command(world, "build_road points=0,100;200,100");
    assert_refused(world, "nothing to redo", "redo");
    assert_sound(world);
    world_free(world);
}

Test(undo, says_why_it_is_too_late)
{
    World *world = bare_land();
    Outcome outcome;
    must_command(world, "build_road points=0,0;200,0");
    run_days(world, 2);
    assert_refused(world, "builders have been paid", "undo");
    world_free(world);

    world = town(60, 1, "caretaker.enabled=no");
    cr_assert(try_as(world, "Ann", &outcome, "build_road points=90000,0;90200,0"), "%s",
              outcome.error.text);
    must_command(world, "build_building at=90050,15");
    cr_assert_not(try_as(world, "Ann", &outcome, "undo"));
    cr_assert(strstr(outcome.error.text, "now has its door on it"), "%s", outcome.error.text);
    world_free(world);
}

Test(revert, takes_back_one_players_work_and_leaves_the_others)
{
    World *world = town(300, 1, "caretaker.enabled=no");
    Outcome outcome;
    Row links = world->link.rows.count, buildings = world->building.rows.count;
    Id street = world->link.rows.id[5], house = world->person.home[0];
    cr_assert(try_as(world, "Mal", &outcome, "build_road points=90000,0;90200,0"));
    cr_assert(try_as(world, "Ann", &outcome, "build_road points=90100,-50;90100,50"));
    cr_assert(try_as(world, "Mal", &outcome, "demolish_road link=%u", street));
    cr_assert(try_as(world, "Mal", &outcome, "demolish_building building=%u", house), "%s",
              outcome.error.text);
    run_days(world, 3);

    must_command(world, "revert name=Mal");
    assert_sound(world);
    cr_assert_eq(world->link.rows.count, links + 2);
    cr_assert_geq(world->building.rows.count, buildings);
    cr_assert(find_of(world, link, street) != NO_ROW && find_of(world, building, house) != NO_ROW);
    FOR_ROWS (row, &world->link)
        cr_assert(!world->link.deed[row] || link_segment(world, row).a.x == 90100);
    assert_refused(world, "no deeds", "revert name=Mal");
    world_free(world);
}
