/* What one district can do for another. */
#include "tests/unit/fixtures.h"

#define QUIET "caretaker.enabled=no clock.day_ticks=96 district.least_reserve=20000"

/* Gives all that it can, in sums that halve. */
static void give_all(World *world, const char *player, Id to)
{
    Outcome outcome;
    for (int amount = 65536; amount > 0; amount /= 2) {
        while (try_as(world, player, &outcome, "give to=%u amount=%d", to, amount))
            continue;
    }
}

Test(gifts, from_any_number_of_names_come_to_a_quarter_of_a_reserve)
{
    static const char *const settings[] = {QUIET " district.count=9",
                                           QUIET " district.count=9 economy.money=off"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        World *world = town(200, 1, settings[i]);
        bool money = world->rules->economy.money;
        const DistrictTable *district = &world->district;
        int64_t cents = district->treasury_cents[0];
        double shifts = district->labour_days[0];
        must_as(world, "Mal", "take_district district=1");
        for (Id id = 2; id <= district->rows.count; id++) {
            char *name = text_format("Mal%u", id);
            Outcome outcome;
            must_as(world, name, "take_district district=%u", id);
            cr_assert_eq(try_as(world, name, &outcome, "borrow amount=10000"), money);
            give_all(world, name, 1);
            cr_assert(!money || district->treasury_cents[id - 1] >= 2900000);
            free(name);
        }
        cr_assert_eq(district->treasury_cents[0], cents + cents / 4);
        cr_assert(money ||
                  (district->labour_days[0] > shifts && district->labour_days[0] <= shifts + 50));
        assert_sound(world);
        world_free(world);
    }
}

Test(gifts, grow_with_a_stewards_time_and_are_possible_again_each_week)
{
    World *world = town(60, 1, QUIET " district.count=2");
    must_as(world, "Ann", "give district=1 to=2 amount=1000");
    assert_refused_as(world, "Ann", "at most $0 more today", "give to=2 amount=1");
    run_days(world, 4);
    must_as(world, "Ann", "give to=2 amount=4000");
    assert_refused_as(world, "Ann", "this week", "give to=2 amount=1000");
    run_days(world, 7);
    must_command(world, "give district=2 to=1 amount=10000");
    must_as(world, "Ann", "give to=2 amount=5000");
    world_free(world);
}

Test(gifts, never_come_out_of_a_loan)
{
    World *world = town(200, 1, QUIET " district.count=3");
    must_command(world, "give district=1 to=3 amount=19900");
    must_as(world, "Mal", "borrow district=1 amount=5000");
    assert_refused_as(world, "Mal", "$100 beyond its debt", "give to=2 amount=101");
    must_as(world, "Mal", "give to=2 amount=100");
    world_free(world);
}

Test(gifts, include_works_that_lie_mostly_in_another_district)
{
    World *world = town(60, 1, QUIET);
    district_add(world, "West", (Point){50000, 0});
    district_add(world, "East", (Point){52000, 0});
    pay(world, OUTSIDE, TREASURY(1), 10000000, MONEY_GRANTS);
    must_as(world, "Mal", "take_district district=2");
    assert_refused_as(world, "Mal", "is a gift", "build_road points=50990,0;52500,0");
    must_as(world, "Mal", "build_road points=50000,0;51400,0");
    must_as(world, "Bob", "take_district district=3");
    must_as(world, "Mal", "build_road points=50990,100;51040,100");
    assert_refused_as(world, "Mal", "is a gift",
                      "build_bus_line stops=50990,0;51200,0;51400,0 buses=9");
    must_as(world, "Mal", "build_bus_line stops=50100,0;51400,0 buses=9");
    world_free(world);
}

Test(gifts, from_the_caretaker_do_not_refill_a_district_that_a_player_has_spent)
{
    World *world = town(600, 1, "clock.day_ticks=96 district.count=4");
    must_as(world, "Mal", "set_tax district=1 percent=25");
    pay(world, TREASURY(0), OUTSIDE, world->district.treasury_cents[0], MONEY_WORKS);
    must_as(world, "Mal", "leave_district");
    int64_t given = 0;
    for (int day = 0; day < 4; day++) {
        run_days(world, 1);
        given += world->flow.yesterday_cents[flow_row(0, MONEY_GIFTS)];
    }
    cr_assert_leq((double)given, treasury_reserve_cents(world, 0) / 4);
    world_free(world);
}

Test(gifts, and_repayments_cannot_be_undone_into_more_money)
{
    World *world = town(200, 1, QUIET " district.count=3");
    must_as(world, "Mal", "borrow district=1 amount=20000");
    must_as(world, "Mal", "admit name=Mal2");
    must_as(world, "Mal", "repay amount=20000");
    must_as(world, "Mal2", "borrow amount=20000");
    assert_refused_as(world, "Mal", "cannot borrow that much", "undo");

    must_as(world, "Mal", "give to=2 amount=1000");
    must_command(world, "give district=2 to=3 amount=20500");
    assert_refused_as(world, "Mal", "has only $500 left", "undo");
    world_free(world);
}
