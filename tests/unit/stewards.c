#include "command/remedies.h"
#include "game/petitions.h"
#include "sim/life/happiness.h"
#include "tests/unit/fixtures.h"
#include "world/hash.h"

Test(stewards, are_covered_by_the_caretaker_who_gives_none_of_their_money_away)
{
    World *world = town(200, 1,
                        "district.count=2 clock.day_ticks=480 caretaker.absence_hours=1 "
                        "district.least_reserve=20000");
    must_as(world, "Ann", "set_budget district=1 service=support percent=50");
    must_as(world, "Ann", "set_cover");
    must_command(world, "give district=2 to=1 amount=15000");
    run_days(world, 2);
    cr_assert_eq(world->district.support_percent[0], 100);
    FOR_ROWS (row, &world->deed)
        cr_assert(strcmp(text_of(world, deed, command, row), "give") != 0 ||
                  strcmp(text_of(world, deed, player, row), HOST_NAME) == 0);
    world_free(world);
}

Test(stewards, cannot_go_round_the_free_districts_emptying_them)
{
    World *world =
        town(200, 1, "district.count=3 clock.day_ticks=480 district.least_reserve=20000");
    must_as(world, "Mal", "give district=2 to=1 amount=1000");
    assert_refused_as(world, "Mal", "stay with it", "take_district district=1");
    assert_refused_as(world, "Mal", "stay with it", "leave_district");
    run_days(world, 2);
    must_as(world, "Mal", "take_district district=1");
    world_free(world);
}

Test(stewards, cannot_swap_districts_in_a_season)
{
    World *world = town(200, 1, "district.count=3");
    must_command(world, "start_season");
    must_as(world, "Mal", "take_district district=2");
    assert_refused_as(world, "Mal", "until the season ends", "take_district district=1");
    assert_refused_as(world, "Mal", "until the season ends", "leave_district");
    must_command(world, "end_season");
    must_as(world, "Mal", "take_district district=1");
    world_free(world);
}

Test(stewards, cannot_hold_districts_with_names_that_never_act)
{
    World *world = town(200, 1, "district.count=3");
    must_as(world, "Mal", "take_district district=1");
    must_as(world, "Mal", "admit name=Nobody");
    must_as(world, "Mal", "take_district district=2");
    must_as(world, "Ann", "take_district district=1");

    must_as(world, "Ann", "admit name=Bob");
    must_as(world, "Bob", "leave_district");
    must_as(world, "Ann", "admit name=Cy");
    must_as(world, "Cy", "set_tax percent=20");
    must_as(world, "Ann", "leave_district");
    cr_assert_neq(steward_named(world, "Cy"), NO_ROW);

    for (int i = 1; i < 50; i++)
        must_as(world, "Mal", "admit name=Nobody%d", i);
    assert_refused_as(world, "Mal", "limit of 50", "admit name=Another");
    must_command(world, "dismiss name=Mal");
    cr_assert_eq(world->steward.rows.count, 1);
    world_free(world);
}

Test(stewards, are_not_held_for_a_season_by_anothers_admit)
{
    World *world = town(200, 1, "district.count=3");
    must_command(world, "start_season");
    must_as(world, "Mal", "take_district district=1");
    must_as(world, "Mal", "admit name=Ann");
    must_as(world, "Ann", "take_district district=2");
    assert_refused_as(world, "Ann", "until the season ends", "leave_district");
    world_free(world);
}

Test(stewards, do_not_win_back_their_allowance_by_putting_back_a_building)
{
    World *world = town(200, 1, "district.demolitions_per_day=1");
    must_as(world, "Mal", "demolish_building building=%u", world->person.home[0]);
    must_as(world, "Mal", "undo");
    assert_refused_as(world, "Mal", "allowance", "demolish_building building=%u",
                      world->person.home[0]);
    world_free(world);
}

Test(stewards, cannot_drag_a_road_through_a_neighbours_district)
{
    World *world = bare_land();
    district_add(world, "Middle", (Point){1000, 0});
    district_add(world, "Far", (Point){2000, 0});
    must_command(world, "build_road points=0,0;100,0");
    must_as(world, "Bob", "take_district district=2");
    assert_refused_as(world, "Mal", "Bob's district", "move_node node=2 to=2000,0");
    world_free(world);
}

static double labour_for(World *world, const char *line)
{
    Outcome outcome;
    cr_assert(try_command(world, &outcome, "%s", line), "%s", outcome.error.text);
    return outcome.cost.labour_days;
}

Test(prices, leave_no_cheaper_way_to_a_bridge_or_a_wider_road)
{
    World *world = bare_land();
    double bridge = labour_for(world, "build_road points=0,0;300,0 bridge=yes");
    cr_assert_geq(labour_for(world, "move_node node=2 to=600,0"), bridge);
    must_command(world, "build_road points=-20,0;0,0");
    cr_assert_geq(labour_for(world, "restyle_road link=2 style=wide_street"), bridge);

    double street = labour_for(world, "build_road points=0,500;900,500");
    double oneway = labour_for(world, "build_road points=0,900;900,900 oneway=yes");
    cr_assert_geq(oneway + labour_for(world, "set_oneway link=4 flow=both"), street);
    world_free(world);
}

Test(petitions, do_not_depend_on_the_history_that_memory_holds)
{
    const char *plague = "clock.day_ticks=480 disease.flu.bedridden_share=1 "
                         "disease.flu.days_to_bed=0 disease.flu.infectious_days=100";
    World *towns[] = {town(200, 1, plague), town(200, 1, plague)};
    for (size_t i = 0; i < COUNT_OF(towns); i++) {
        World *world = towns[i];
        must_command(world, "start_outbreak cases=200");
        run_ticks(world, 5);
        set_cause(&world->company, 0, (Cause){REASON_STAFF_ABSENT, world->person.rows.id[150]});
        FOR_ROWS (row, &world->household)
            set_cause(&world->household, row, (Cause){REASON_SOLD_OUT, world->company.rows.id[0]});
        FOR_ROWS (row, &world->person)
            world->person.grievances[row] = concern_flag(CONCERN_EMPTY_SHELVES);
        /* Where they fell ill is then not where they are. */
        FOR_ROWS (row, &world->infection) {
            world->infection.x_m[row] += 100;
            if (i)
                table_remove(&world->infection.rows, row);
        }
        petitions_review(world);
    }
    cr_assert_str_eq(world_hash(towns[0]).hex, world_hash(towns[1]).hex);

    Row last = towns[0]->petition.rows.end - 1;
    cr_assert_eq(towns[0]->petition.kind[last], CONCERN_EMPTY_SHELVES);
    towns[0]->petition.speaker[last] = 99999;
    cr_assert_not(petition_remedy(towns[0], last, &(Command){0}), "its speaker has gone");
    world_free(towns[0]);
    world_free(towns[1]);
}
