/* Buying, losing and leaving buildings, and the bank behind it. */
#include "sim/economy/bank.h"
#include "sim/economy/rents.h"
#include "sim/economy/savings.h"
#include "sim/economy/shopping.h"
#include "sim/economy/treasury.h"
#include "sim/economy/wealth.h"
#include "sim/land/sales.h"
#include "sim/life/estates.h"
#include "sim/life/households.h"
#include "sim/life/life.h"
#include "sim/people/person.h"
#include "tests/unit/housing.h"
#include "tests/unit/purchases.h"
#include "world/check.h"

/* What the bank would have left if it were paid all its loans and paid all its savers. */
static double bank_capital(const World *world)
{
    double cents = (double)world->world.bank_cents[0] + bank_loans_cents(world);
    FOR_ROWS (row, &world->person)
        cents -= (double)world->person.savings_cents[row];
    FOR_ROWS (row, &world->district)
        cents -= (double)world->district.property_cents[row];
    return cents;
}

static void end_life(World *world, Row person, Fate fate)
{
    Estates estates = {0};
    estates_open(&estates, world, person, fate);
    life_end(world, person, fate);
    estates_settle(&estates, world);
    households_tidy(world);
}

Test(property, a_tenant_buys_with_a_mortgage_once_they_have_the_deposit)
{
    World *world = town(
        300, 1, "property.buying_per_year=1 property.investing_per_year=0 property.most_payment=1");
    dispossess(world);
    Row buyer = single_worker(world), household = person_household(world, buyer),
        home = person_home(world, buyer);
    double price = household_share(world, household) * world->building.price_cents[home],
           deposit = world->rules->property.deposit * price;
    give_savings(world, buyer, whole_cents(deposit) - 10);
    sales_pass(world, WHOLE);
    cr_assert_eq(world->title.rows.count, 0);

    give_savings(world, buyer, 20);
    double capital = bank_capital(world);
    sales_pass(world, WHOLE);
    cr_assert_float_eq(share_held(world, buyer, home), household_share(world, household), 1e-9);
    cr_assert_float_eq((double)world->title.mortgage_cents[world->title.rows.end - 1],
                       price - deposit, 2);
    cr_assert_float_eq((double)world->district.property_cents[building_district(world, home)],
                       price, 2);
    cr_assert_eq(world->household.rent_cents[household], 0);
    cr_assert_eq(bank_capital(world), capital);

    for (int year = 0; year <= world->rules->property.mortgage_years; year++) {
        set_purse(world, household, 100000);
        rents_collect(world, WHOLE);
    }
    cr_assert_eq(world->title.mortgage_cents[world->title.rows.end - 1], 0);
    world_free(world);
}

Test(property, the_thrifty_buy_to_let)
{
    World *world = town(300, 1, "property.buying_per_year=0 property.investing_per_year=1");
    dispossess(world);
    Row rich = 0;
    while (!is_adult(world, rich) || person_thrift(world, rich) < 2)
        rich++;
    give_savings(world, rich, 10000000);
    sales_pass(world, WHOLE);
    cr_assert_gt(share_held(world, rich, NO_ROW), 1);
    world->person.earned_cents[rich] = 0;
    rents_collect(world, WHOLE);
    cr_assert_gt((double)world->person.earned_cents[rich],
                 0.02 * (double)(10000000 - world->person.savings_cents[rich]));
    world_free(world);
}

Test(property, an_unpaid_mortgage_ends_in_repossession)
{
    World *world = town(300, 1, NULL);
    dispossess(world);
    Row owner = single_worker(world), household = person_household(world, owner),
        home = person_home(world, owner);
    double share = household_share(world, household);
    int64_t value = whole_cents(share * world->building.price_cents[home]);
    home_convey(world, owner, share, value - 500);
    set_purse(world, household, 1000);
    rents_collect(world, WHOLE);
    cr_assert(strstr(card_of(world, SUBJECT_PERSON, world->person.rows.id[owner], true),
                     "may lose its home"));
    rents_collect(world, WHOLE);
    const char *why = card_of(world, SUBJECT_PERSON, world->person.rows.id[owner], true);
    cr_assert(strstr(why, "has lost its home") && strstr(why, "keep up with the mortgage"), "%s",
              why);
    cr_assert_eq(share_held(world, owner, home), 0);
    cr_assert_eq(world->person.savings_cents[owner], 500);
    cr_assert_eq(world->household.cash_cents[household], 1000);
    world_free(world);
}

Test(property, goes_to_the_partner_and_then_equally_to_the_children)
{
    World *world = town(300, 1, NULL);
    dispossess(world);
    Row mother = 0;
    while (world->person.children[mother] != 2)
        mother++;
    Row father = row_of(world, person, world->person.partner[mother]),
        home = person_home(world, mother);
    Id id = world->person.rows.id[mother];
    home_convey(world, mother, 0.8, 1000);
    give_savings(world, mother, 6000);
    give_savings(world, father, 4000);
    end_life(world, mother, FATE_DIED);
    cr_assert_eq(world->person.savings_cents[father], 10000);
    cr_assert_float_eq(share_held(world, father, home), 0.8, 1e-9);

    double capital = bank_capital(world);
    end_life(world, father, FATE_DIED);
    int heirs = 0;
    FOR_ROWS (row, &world->person) {
        if (world->person.mother[row] != id)
            continue;
        heirs++;
        cr_assert_eq(world->person.savings_cents[row], 5000);
        cr_assert_float_eq(share_held(world, row, home), 0.4, 1e-9);
    }
    cr_assert_eq(heirs, 2);
    cr_assert_eq(bank_capital(world), capital);
    world_free(world);
}

Test(property, a_tenant_moves_into_the_better_home_that_a_parent_leaves)
{
    World *world = town(300, 1, "economy.money=off");
    Row parent = single_worker(world), home = person_home(world, parent), child = parent + 1;
    while (world->household.members[person_household(world, child)] != 1 ||
           person_home(world, child) == home)
        child++;
    world->person.mother[child] = world->person.rows.id[parent];
    world->building.land_value[home] = UINT8_MAX;
    world->building.floors[home] += 2;
    end_life(world, parent, FATE_DIED);
    cr_assert_eq(person_home(world, child), home);
    world_free(world);
}

Test(property, an_emigrant_sells_up_and_takes_the_money)
{
    World *world = town(300, 1, NULL);
    dispossess(world);
    Row leaver = single_worker(world);
    home_convey(world, leaver, 0.5, 700);
    give_savings(world, leaver, 3000);
    set_purse(world, person_household(world, leaver), 200);
    int64_t value = world->title.value_cents[world->title.rows.end - 1],
            money = world->world.money_cents[0];
    double capital = bank_capital(world);
    end_life(world, leaver, FATE_EMIGRATED);
    cr_assert_eq(money - world->world.money_cents[0], value - 700 + 3000 + 200);
    cr_assert_eq(world->title.rows.count, 0);
    cr_assert_eq(bank_capital(world), capital);
    world_free(world);
}

Test(property, an_owner_keeps_a_home_whose_demolition_is_undone_and_is_otherwise_paid)
{
    World *world = town(300, 1, "property.buying_per_year=0 property.investing_per_year=0");
    dispossess(world);
    Row owner = single_worker(world);
    Id home = world->person.home[owner];
    home_convey(world, owner, 0.25, 0);
    assert_summary(world, "its owners get", "demolish_building building=%u", home);
    titles_close_day(world, WHOLE);
    assert_sound(world);
    must_command(world, "undo");
    titles_close_day(world, WHOLE);
    cr_assert_eq(share_held(world, owner, row_of(world, building, home)), 0.25);

    int64_t value = property_compensation_cents(world, row_of(world, building, home));
    must_command(world, "demolish_building building=%u", home);
    titles_close_day(world, WHOLE);
    titles_close_day(world, WHOLE);
    cr_assert_eq(world->title.rows.count, 0);
    cr_assert_gt(value, 0);
    cr_assert_eq(world->person.savings_cents[owner], value);
    cr_assert_eq(world->district.property_cents[0], -value);
    world_free(world);
}

Test(property, a_fire_costs_the_owner_their_savings_and_the_bank_the_rest)
{
    World *world = town(300, 1, NULL);
    dispossess(world);
    Row owner = single_worker(world);
    home_convey(world, owner, 0.5, 5000);
    give_savings(world, owner, 2000);
    set_purse(world, person_household(world, owner), 0);
    double capital = bank_capital(world);
    cr_assert_gt(property_burn(world, person_home(world, owner)), 0);
    cr_assert_eq(world->title.rows.count, 0);
    cr_assert_eq(world->person.savings_cents[owner], 0);
    cr_assert_eq(bank_capital(world), capital - 3000);
    world_free(world);
}

Test(property, check_refuses_titles_to_more_than_a_building)
{
    World *world = town(100, 1, NULL);
    title_add(world, person_home(world, 0), 0, 0.6);
    title_add(world, person_home(world, 0), 1, 0.6);
    Error error;
    cr_assert_not(world_check(world, &error));
    cr_assert(strstr(error.text, "more of its building"), "%s", error.text);
    world_free(world);
}

Test(property, savers_bear_the_banks_losses)
{
    World *world = town(300, 1, NULL);
    int64_t debt = 0;
    bank_lend(world, OUTSIDE, &debt, 1000000);
    bank_write_off(world, OUTSIDE, &debt, 0);
    cr_assert_lt(bank_capital(world), -990000);
    for (int year = 0; year < 20; year++) {
        bank_close_day(world);
        FOR_ROWS (row, &world->company)
            bank_charge(world, TILL(row), world->company.debt_cents[row]);
        FOR_ROWS (row, &world->household)
            set_purse(world, row, 1000000);
        rents_collect(world, WHOLE);
        savings_close_day(world, WHOLE);
    }
    cr_assert_lt(fabs(bank_capital(world)), 20000);
    world_free(world);
}

Test(property, on_the_true_clock_a_days_saving_in_a_closed_town_takes_no_money_out_of_use)
{
    World *world = town(1000, 1, "clock.days_per_year=365 port.open=no");
    double income = 0, before = (double)world->world.bank_cents[0];
    FOR_ROWS (row, &world->household)
        income += (double)pay(world, OUTSIDE, PURSE(row), world->household.income_cents[row],
                              MONEY_WAGES);
    bank_close_day(world);
    FOR_ROWS (row, &world->company)
        bank_charge(world, TILL(row), world->company.debt_cents[row]);
    rents_collect(world, WHOLE);
    savings_close_day(world, WHOLE);
    cr_assert_gt((double)world->flow.today_cents[MONEY_SAVINGS], 0.04 * income);
    cr_assert_lt(fabs((double)world->world.bank_cents[0] - before), 0.01 * income);
    world_free(world);
}

Test(property, a_years_income_is_a_year_of_days_on_both_clocks)
{
    const char *clocks[] = {"clock.days_per_year=1", "clock.days_per_year=365"};
    double first[2];
    for (int i = 0; i < 2; i++) {
        World *world = town(200, 1, clocks[i]);
        Row worker = single_worker(world);
        double days = world->rules->clock.days_per_year;
        first[i] = (double)world->person.income_cents[worker] / days;
        for (int day = 0; day < 6 * days; day++) {
            world->person.earned_cents[worker] = 0;
            pay_income(world, OUTSIDE, worker, 50000, MONEY_WAGES);
            incomes_close_day(world);
        }
        cr_assert_float_eq((double)world->person.income_cents[worker], 50000 * days, 500 * days);
        world_free(world);
    }
    cr_assert_gt(first[0], 1000);
    cr_assert_float_eq(first[1] / first[0], 1, 0.5);
}

Test(property, stays_sound_and_adds_up_through_years_of_sliced_midnights)
{
    World *world = town(
        300, 2,
        "clock.residents_per_tick=100 life.parting_per_year=0.1 life.death_base_per_year=0.03");
    for (int year = 0; year < 8; year++) {
        run_days(world, 1);
        assert_sound(world);
        int64_t held = 0, counted = 0;
        FOR_ROWS (row, &world->household)
            held += world->household.cash_cents[row] - world->household.arrears_cents[row];
        FOR_ROWS (row, &world->title)
            held += world->title.value_cents[row] - world->title.mortgage_cents[row];
        FOR_ROWS (row, &world->company) {
            if (find_of(world, person, world->company.owner[row]) != NO_ROW &&
                !world->company.parent[row])
                held += world->company.worth_cents[row];
        }
        wealth_count(world);
        FOR_ROWS (row, &world->person) {
            held += world->person.savings_cents[row];
            counted += world->person.wealth_cents[row];
        }
        cr_assert_leq(llabs(held - counted), world->person.rows.count);
    }
    cr_assert_gt(world->title.rows.count, 50);
    world_free(world);
}

Test(property, a_good_that_nobody_makes_is_wanted_but_costs_and_grieves_nobody)
{
    World *world = town(200, 1, "good.electronics.wanted_per_day=0.01");
    Row good = 0;
    while (strcmp(world->rules->good.items[good].name, "electronics") != 0)
        good++;
    cr_assert_not(good_is_available(world, good));
    double wanted = world->good.unmet[good];
    have_purchases_brought(world);
    cr_assert_gt(world->good.unmet[good], wanted);
    FOR_ROWS (row, &world->household)
        cr_assert_neq(world->household.lacks[row], good + 1);
    world_free(world);
}

Test(property, a_pension_follows_incomes_and_never_buys_less_food)
{
    World *world = town(300, 1, NULL);
    Row old = 0;
    while (world->person.age[old] < world->rules->work.until_years)
        old++;
    double first = (double)treasury_support_cents(world, old, treasury_support_rates(world));
    world->district.income_cents[0] *= 4;
    cr_assert_gt((double)treasury_support_cents(world, old, treasury_support_rates(world)),
                 3 * first);
    world->district.income_cents[0] = 0;
    cr_assert_float_eq((double)treasury_support_cents(world, old, treasury_support_rates(world)),
                       world->rules->district.pension_rations * ration_cents(world), 1);
    world_free(world);
}
