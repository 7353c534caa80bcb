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
    return hash + world->stop.rows.count;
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
            Id deeds = world->deed.rows.next_id;
            depth += random_edit(world, &luck) && world->deed.rows.next_id > deeds;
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

Test(revert, takes_back_any_run_of_edits_at_once_under_traffic)
{
    World *world = town(600, 2,
                        "travel.car_overhead_s=0 caretaker.enabled=no land.spare_homes=0 "
                        "migration.arrivals_per_year=0");
    Luck luck = {7};
    run_ticks(world, 500);
    memset(world->demand.wanted, 0, BUILDING_KINDS * sizeof *world->demand.wanted);
    for (int round = 0; round < 4; round++) {
        uint64_t hash = map_hash(world);
        for (int done = 0; done < 25; run_ticks(world, 2))
            done += random_edit(world, &luck);
        Outcome outcome;
        cr_assert(try_command(world, &outcome, "revert name=host"));
        cr_assert_not(strstr(outcome.summary, "stay"), "round %d: %s", round,
                      text_of(world, news, text, world->news.rows.end - 2));
        cr_assert_eq(map_hash(world), hash, "round %d", round);
        assert_sound(world);
        run_ticks(world, 20);
    }
    world_free(world);
}

Test(revert, takes_back_taxes_budgets_loans_gifts_and_closures_and_counts_what_stays)
{
    World *world =
        town(300, 1, "caretaker.enabled=no district.count=2 district.least_reserve=20000");
    const DistrictTable *district = &world->district;
    Id own = world->building.district[row_of(world, building, world->school.building[0])];
    Row row = own - 1, other = 1 - row;
    int64_t cents[] = {district->treasury_cents[0], district->treasury_cents[1]};
    Outcome doses;
    must_as(world, "Mal", "set_tax district=%u percent=90", own);
    must_as(world, "Mal", "set_budget service=support percent=0");
    must_as(world, "Mal", "set_budget service=care percent=0");
    must_as(world, "Mal", "borrow amount=9000");
    must_as(world, "Mal", "repay amount=2000");
    must_as(world, "Mal", "give to=%u amount=1000", other + 1);
    must_as(world, "Mal", "close_schools");
    cr_assert(try_as(world, "Mal", &doses, "vaccinate"));
    must_as(world, "Mal", "admit name=Ann");
    must_as(world, "Ann", "set_budget service=care percent=50");

    assert_summary(world, "6 of 8 deeds taken back", "revert name=Mal");
    cr_assert_str_eq(text_of(world, news, text, world->news.rows.end - 1),
                     "The host has taken back 6 of Mal's 8 deeds");
    cr_assert(district->tax_percent[row] == 24 && district->support_percent[row] == 100);
    cr_assert(district->care_percent[row] == 50 && district->debt_cents[row] == 0);
    cr_assert_eq(district->treasury_cents[row], cents[row] - cost_cents(world, doses.cost));
    cr_assert_eq(district->treasury_cents[other], cents[other]);
    cr_assert_eq(world->shutdown.rows.count, 0);
    assert_sound(world);
    world_free(world);
}

Test(revert, takes_back_a_gift_of_stores_and_a_tax_that_the_caretaker_has_since_moved)
{
    World *world = town(300, 1, "district.count=2 economy.money=off clock.day_ticks=480");
    double shifts = world->district.labour_days[0], materials = world->district.materials[0];
    must_as(world, "Mal", "set_tax district=1 percent=90");
    must_as(world, "Mal", "give to=2 amount=3");
    must_command(world, "revert name=Mal from_deed=2");
    cr_assert_float_eq(world->district.labour_days[0], shifts, 1e-9);
    cr_assert_float_eq(world->district.materials[0], materials, 1e-9);
    must_command(world, "dismiss name=Mal");
    run_days(world, 2);
    cr_assert_lt(world->district.tax_percent[0], 90);
    assert_summary(world, "1 of 1", "revert name=Mal");
    cr_assert_eq(world->district.tax_percent[0], 24);
    world_free(world);
}

Test(undo, never_passes_over_a_deed)
{
    World *world = town(200, 1, "caretaker.enabled=no district.least_reserve=20000");
    Row links = world->link.rows.count;
    must_as(world, "Ann", "build_road points=90000,0;90200,0");
    must_as(world, "Ann", "vaccinate");
    must_as(world, "Ann", "set_tax percent=30");
    must_as(world, "Ann", "undo");
    cr_assert_eq(world->district.tax_percent[0], 24);
    assert_refused_as(world, "Ann",
                      "the doses have been given; `undo deed=1` is for your build_road", "undo");
    cr_assert_eq(world->link.rows.count, links + 1);
    assert_refused_as(world, "Bob", "not one of yours", "undo deed=1");
    must_as(world, "Ann", "undo deed=1");
    cr_assert_eq(world->link.rows.count, links);
    world_free(world);
}

Test(undo, of_a_closure_refunds_the_time_that_is_left)
{
    World *world = town(200, 1, "caretaker.enabled=no clock.day_ticks=480");
    run_days(world, 1);
    must_as(world, "Ann", "close_schools days=1");
    must_as(world, "Ann", "reopen");
    must_as(world, "Ann", "undo");
    cr_assert_gt(world->shutdown.rows.count, 0);
    run_days(world, 1);
    int64_t cents = world->district.treasury_cents[0], price = world->deed.price_cents[0];
    must_as(world, "Ann", "undo");
    cr_assert_eq(world->shutdown.rows.count, 0);
    cr_assert(price > 0 && world->district.treasury_cents[0] == cents + (price + 1) / 2);
    assert_sound(world);
    world_free(world);
}

Test(undo, does_not_stay_open_by_doing_the_works_again)
{
    static const char *const again[] = {"redo", "build_road points=0,1;200,1"};
    for (size_t i = 0; i < COUNT_OF(again); i++) {
        World *world = bare_land();
        must_command(world, "build_road points=0,0;200,0");
        run_days(world, 1);
        must_command(world, "undo");
        must_command(world, "%s", again[i]);
        run_days(world, 1);
        assert_refused(world, "builders have been paid", "undo");
        cr_assert_eq(world->district.works_cents[0], 0);

        /* A slip that was taken back at once counts for nothing. */
        must_command(world, "build_road points=0,500;200,500");
        must_command(world, "undo");
        run_days(world, 1);
        must_command(world, "build_road points=0,500;200,500");
        run_days(world, 1);
        must_command(world, "undo");
        world_free(world);
    }
}

Test(redo, follows_roads_buildings_and_lines_to_their_new_ids)
{
    World *world = bare_land();
    static const char *const lines[] = {"build_road points=0,0;400,0",
                                        "build_road points=100,-50;100,50",
                                        "set_limit link=2 kmh=20",
                                        "set_oneway link=3",
                                        "set_junction node=4 control=stop",
                                        "build_building at=300,20 kind=school",
                                        "set_school building=1 level=college",
                                        "demolish_building building=1",
                                        "build_bus_line stops=20,0;380,0",
                                        "remove_bus_line line=1",
                                        "move_node node=2 to=410,5",
                                        "demolish_road link=4"};
    Outcome first[COUNT_OF(lines)], again;
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        cr_assert(try_command(world, &first[i], "%s", lines[i]), "%s", first[i].error.text);
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT_OF(lines); i++)
            must_command(world, "undo");
        cr_assert_eq(world->link.rows.count, 0);
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            cr_assert(try_command(world, &again, "redo"), "%s: %s", lines[i], again.error.text);
            cr_assert(point_distance(again.site, first[i].site) == 0 &&
                          again.cost.labour_days == first[i].cost.labour_days,
                      "%s", lines[i]);
        }
        assert_sound(world);
    }
    cr_assert(world->link.rows.count == 3 && world->line.rows.count == 0);
    world_free(world);
}
