#include "sim/council.h"
#include "fixtures.h"
#include "sim/economy/laws.h"
#include "sim/economy/methods.h"
#include "sim/economy/pay.h"
#include "sim/economy/port.h"
#include "sim/economy/rents.h"
#include "sim/people/person.h"

#define SMALL "district.count=4 clock.day_ticks=1440"

static int64_t treasuries_took(const World *world, Category category)
{
    int64_t cents = 0;
    FOR_ROWS (district, &world->district)
        cents += world->flow.yesterday_cents[flow_row(district, category)];
    return cents;
}

Test(council, votes_go_by_residents_and_close_on_the_second_midnight)
{
    World *world = town(500, 1, SMALL);
    const char *const names[] = {"Ann", "Bob", "Cy", "Di"};
    for (int i = 0; i < 4; i++)
        must_as(world, names[i], "take_district district=%d", i + 1);
    must_as(world, "Ann", "move_law law=tariff percent=20");
    assert_refused_as(world, "Ann", "has a motion before", "move_law law=rent_cap percent=90");
    assert_refused_as(world, "Bob", "from 30 to 100", "move_law law=minimum_wage percent=5");
    assert_refused_as(world, "Eve", "no district", "vote motion=1 yes=yes");
    for (int i = 1; i < 4; i++)
        must_as(world, names[i], "vote motion=1 yes=no");
    must_as(world, "Ann", "admit name=Eve");
    must_as(world, "Eve", "vote motion=1 yes=yes");
    cr_assert_eq(motion_division(world, 0).yes, world->district.population[0]);
    cr_assert_eq(motion_division(world, 0).no, 500 - world->district.population[0]);

    must_as(world, "Bob", "vote motion=1 yes=yes");
    must_as(world, "Cy", "vote motion=1 yes=yes");
    run_days(world, 1);
    cr_assert_eq(law_percent(world, LAW_TARIFF), 0);
    world = saved_and_loaded(world);
    run_days(world, 1);
    cr_assert_eq(law_percent(world, LAW_TARIFF), 20);
    assert_refused_as(world, "Di", "closed at the end of day 1", "vote motion=1 yes=yes");
    world_free(world);
}

Test(council, one_player_cannot_vote_for_each_district_in_turn)
{
    World *world = town(500, 1, SMALL " council.voting_days=1");
    must_as(world, "Ann", "move_law law=minimum_wage percent=100 district=1");
    for (int district = 2; district <= 4; district++) {
        must_as(world, "Ann", "take_district district=%d", district);
        must_as(world, "Ann", "vote motion=1 yes=yes");
    }
    run_days(world, 1);
    cr_assert_eq(world->motion.state[0], MOTION_LOST);
    cr_assert_eq(motion_division(world, 0).yes, world->district.population[3]);
    world_free(world);
}

Test(council, a_minimum_wage_lifts_the_lowest_pay_and_keeps_the_least_skilled_out)
{
    World *world = town(500, 1, SMALL);
    must_command(world, "set_law law=minimum_wage percent=100");
    double minimum = minimum_pay(world, 100) * world->world.wage_cents[0];
    int lifted = 0, kept_out = 0;
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company == NO_ROW)
            continue;
        double cents =
            pay_per_shift_cents(world, row, company) *
            efficiency_at(world, person_level(world, row, company_process(world, company)));
        cr_assert_geq(cents, minimum - 0.01);
        lifted += cents < minimum + 0.01;
    }
    cr_assert_gt(lifted, 20);
    for (int day = 0; day < 4; day++) {
        run_days(world, 1);
        FOR_ROWS (row, &world->person)
            kept_out += world->person.reason[row] == REASON_MINIMUM_WAGE;
    }
    cr_assert_gt(kept_out, 0);
    assert_sound(world);
    world_free(world);
}

Test(council, a_tariff_falls_on_all_trade_by_the_port_and_goes_to_the_districts)
{
    World *world = town(500, 1, SMALL);
    double before = port_price_cents(world, 0);
    must_command(world, "set_law law=tariff percent=50");
    cr_assert_float_eq(port_price_cents(world, 0), 1.5 * before, 1e-6);
    int64_t duties = 0, imports = 0, exports = 0;
    for (int day = 0; day < 4; day++) {
        run_days(world, 1);
        duties += treasuries_took(world, MONEY_TARIFFS);
        imports += world->flow.yesterday_cents[MONEY_IMPORTS];
        exports += world->flow.yesterday_cents[MONEY_EXPORTS];
    }
    cr_assert_gt(imports, 0);
    cr_assert_gt(exports, 0);
    cr_assert_float_eq((double)duties, (double)imports / 3 + (double)exports / 2, 20);
    assert_sound(world);
    world_free(world);
}

Test(council, a_pollution_charge_buys_less_dirt_with_output)
{
    for (int money = 0; money <= 1; money++) {
        World *world = town(500, 1, money ? SMALL : SMALL " economy.money=off");
        Row dirty = 0;
        FOR_ROWS (row, &world->company)
            dirty = company_dirt(world, row) > company_dirt(world, dirty) ? row : dirty;
        double dirt = company_dirt(world, dirty), output = company_productivity(world, dirty);
        must_command(world, "set_law law=pollution_charge percent=10");
        cr_assert_float_eq(company_dirt(world, dirty), dirt / 2, 1e-9);
        cr_assert_lt(company_productivity(world, dirty), output);
        run_days(world, 1);
        cr_assert_eq(treasuries_took(world, MONEY_POLLUTION) > 0, money);
        if (!money)
            assert_refused(world, "no money", "move_law law=tariff percent=10 district=1");
        assert_sound(world);
        world_free(world);
    }
}

Test(council, a_rent_cap_lowers_rents_and_the_price_of_homes)
{
    World *free_market = town(500, 1, SMALL), *capped = town(500, 1, SMALL);
    must_command(capped, "set_law law=rent_cap percent=50");
    run_days(free_market, 1);
    run_days(capped, 1);
    cr_assert_lt(capped->world.rent_cents[0], 0.8 * free_market->world.rent_cents[0]);
    Row home = person_home(capped, 0);
    cr_assert_lt(capped->building.price_cents[home], free_market->building.price_cents[home]);
    assert_sound(capped);
    world_free(capped);
    world_free(free_market);
}
