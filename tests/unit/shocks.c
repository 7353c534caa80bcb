/* World prices, harvests, fires and diseases from the port, and what the caretaker does about them.
 */
#include "sim/disease/outbreak.h"
#include "sim/economy/harvest.h"
#include "sim/economy/port.h"
#include "sim/economy/world_prices.h"
#include "sim/land/fires.h"
#include "tests/unit/fixtures.h"
#include "view/cards/card.h"

/* On, but with nothing that the test has not staged. */
#define STAGED                                                                                     \
    "shocks.enabled=yes shocks.price_drift_per_year=0 shocks.price_return_per_year=0 "             \
    "shocks.price_jumps_per_year=0 shocks.harvest_spread=0 shocks.bad_harvest_chance=0 "           \
    "shocks.fires_per_year=0 disease.flu.arrivals_per_year=0 district.count=1 "                    \
    "clock.day_ticks=3600"

static void assert_why(const World *world, Subject subject, Id id, const char *words)
{
    Text text = {0};
    card_describe((Card){.world = world, .text = &text, .only_troubles = true}, subject, id);
    cr_assert(strstr(text.items, words), "%s", text.items);
    vec_free(&text);
}

static Row good_called(const World *world, const char *name)
{
    FOR_ROWS (row, &world->good) {
        if (strcmp(text_of(world, good, name, row), name) == 0)
            return row;
    }
    cr_assert_fail("no %s", name);
    return NO_ROW;
}

static uint32_t shocks_of(const World *world, ShockKind kind)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->shock)
        count += world->shock.kind[row] == kind;
    return count;
}

static uint32_t deeds_of(const World *world, const char *command)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->deed)
        count += strcmp(text_of(world, deed, command, row), command) == 0;
    return count;
}

static Row building_of_kind(const World *world, BuildingKind kind)
{
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == kind &&
            (world->building.company[row] || world->building.residents[row]))
            return row;
    }
    cr_assert_fail("no such building is in use");
    return NO_ROW;
}

Test(shocks, come_as_often_in_a_year_on_either_clock)
{
    for (uint32_t year = 1; year <= 73; year += 72) {
        char *settings = text_format("shocks.enabled=yes shocks.price_jumps_per_year=0.5 "
                                     "shocks.price_jump=1 shocks.harvest_spread=0 "
                                     "shocks.bad_harvest_chance=0.25 clock.days_per_year=%u",
                                     year);
        World *world = town(100, 1, settings);
        Row ore = good_called(world, "ore");
        double squares = 0, base = world->good.world_price_cents[ore], changes = 0;
        for (uint32_t day = 1; day <= 600 * year; day++) {
            double harvest = world->world.harvest_swing[0];
            world->world.day[0] = day;
            world_prices_move(world);
            harvest_turn_day(world);
            squares += world->good.world_swing[ore] * world->good.world_swing[ore];
            changes += day % year && harvest != world->world.harvest_swing[0];
        }
        cr_assert_float_eq((double)shocks_of(world, SHOCK_PRICE_JUMP), 300, 70);
        cr_assert_float_eq((double)shocks_of(world, SHOCK_BAD_HARVEST), 150, 45);
        cr_assert_float_eq(sqrt(squares / (600 * year)), 0.065, 0.02);
        cr_assert_eq(changes, 0, "a harvest lasts its year");
        cr_assert_eq(world->good.world_price_cents[ore], base);
        world_free(world);
        free(settings);
    }
}

Test(shocks, one_rule_turns_them_all_off)
{
    World *world = town(150, 1,
                        "shocks.enabled=yes shocks.price_jumps_per_year=1 "
                        "shocks.bad_harvest_chance=1 shocks.fires_per_year=0.3 "
                        "disease.flu.arrivals_per_year=1 clock.day_ticks=2400");
    run_days(world, 2);
    assert_sound(world);
    for (ShockKind kind = 0; kind <= SHOCK_OUTBREAK; kind++)
        cr_assert_gt(shocks_of(world, kind), 0, "%s", enum_shock_kind.values[kind]);

    must_command(world, "set_rule rule=shocks.enabled value=no");
    must_command(world, "stop_outbreak forget=yes");
    uint32_t count = world->shock.rows.count;
    run_days(world, 2);
    cr_assert_eq(world->shock.rows.count, count);
    cr_assert_eq(world->world.harvest_swing[0], 0);
    FOR_ROWS (good, &world->good)
        cr_assert_eq(port_price_factor(world, good), 1);
    world_free(world);
}

Test(shocks, no_disease_comes_through_a_closed_port)
{
    World *world = town(100, 1, STAGED " disease.flu.arrivals_per_year=1 port.open=no");
    outbreaks_turn_day(world);
    cr_assert_eq(world->illness.rows.count, 0);
    must_command(world, "set_rule rule=port.open value=yes");
    outbreaks_turn_day(world);
    cr_assert_eq(world->illness.rows.count, 3);
    world_free(world);
}

Test(shocks, the_port_trades_at_the_moving_price_and_sells_nothing_of_the_higher_tiers)
{
    World *world = town(300, 1, STAGED);
    Row ore = good_called(world, "ore"), planks = good_called(world, "planks"),
        machines = good_called(world, "machines"), port = port_building(world);
    double price = port_price_cents(world, ore), appetite = port_appetite(world, planks);
    world->good.world_swing[ore] = world->good.world_swing[planks] = 1;
    cr_assert_float_eq(port_price_cents(world, ore), 2 * price, 1e-6);
    cr_assert_gt(port_appetite(world, planks), 2 * appetite);

    Cause refusal;
    world->good.demand[machines] = 100;
    cr_assert_eq(port_offer(world, machines, 1, port, &refusal), 0);
    cr_assert_gt(port_appetite(world, machines), 0);

    run_days(world, 1);
    assert_why(world, SUBJECT_GOOD, good_called(world, "tools") + 1,
               "The world price of ore stands 100% above");
    world_free(world);
}

static double grain_made(const World *world)
{
    double made = 0;
    FOR_ROWS (row, &world->company) {
        if (strcmp(company_process(world, row)->name, "farm") == 0)
            made += world->company.output_yesterday[row];
    }
    return made;
}

Test(shocks, a_bad_harvest_is_felt_explained_and_relieved)
{
    World *calm = town(300, 1, STAGED),
          *world = town(300, 1, STAGED " shocks.bad_harvest_chance=1 shocks.bad_harvest=0.2");
    run_days(calm, 2);
    run_days(world, 2);
    cr_assert_lt(grain_made(world), 0.7 * grain_made(calm));
    assert_why(world, SUBJECT_GOOD, good_called(world, "bread") + 1,
               "The harvest is bad this year");
    Row farm = 0;
    while (company_process(world, farm)->land != GROUND_FIELD)
        farm = table_next(&world->company.rows, farm + 1);
    Why chain = why_chain(world, (Cause){REASON_SOLD_OUT, world->company.rows.id[farm]});
    cr_assert_eq(chain.items[chain.count - 1].reason, REASON_BAD_HARVEST);
    cr_assert_eq(world->district.support_percent[0], 120);
    cr_assert_eq(calm->district.support_percent[0], 100);

    must_command(world, "set_rule rule=shocks.bad_harvest_chance value=0");
    run_days(world, 2);
    cr_assert_eq(world->district.support_percent[0], 100);
    world_free(world);
    world_free(calm);
}

Test(shocks, without_money_the_caretaker_takes_less_time_after_a_bad_harvest)
{
#define MONEYLESS STAGED " economy.money=off relief.tax_cut_percent=20"
    World *calm = town(150, 1, MONEYLESS),
          *world = town(150, 1, MONEYLESS " shocks.bad_harvest_chance=1 shocks.bad_harvest=0.3");
    run_days(calm, 4);
    run_days(world, 4);
    cr_assert_lt(world->district.tax_percent[0], calm->district.tax_percent[0]);
    world_free(world);
    world_free(calm);
}

Test(shocks, a_burnt_home_is_emptied_and_then_rebuilt_if_homes_are_wanted)
{
    World *world = town(200, 1, STAGED " shocks.fire_spread_chance=0");
    Row home = building_of_kind(world, BUILDING_HOUSE);
    Id id = world->building.rows.id[home];
    uint32_t residents = world->building.residents[home], population = world->person.rows.count;
    cr_assert(fire_start(world, home));
    world_settle(world);
    assert_sound(world);
    cr_assert_eq(world->building.residents[home], 0);
    cr_assert_eq(world->person.rows.count, population);
    cr_assert_eq(world->shock.people[0], residents);
    assert_why(world, SUBJECT_BUILDING, id, "burnt down");

    world->demand.wanted[BUILDING_HOUSE] = 0;
    ruins_review(world);
    cr_assert_eq(world->building.state[home], STATE_BURNT);
    world->demand.wanted[BUILDING_HOUSE] = 5;
    ruins_review(world);
    cr_assert_eq(world->building.state[home], STATE_SITE);
    cr_assert_gt(world->building.materials_due[home], 0);
    world_free(world);
}

Test(shocks, a_ruin_that_nobody_wants_is_cleared_unless_a_steward_pays_to_rebuild_it)
{
    World *world = town(200, 1, STAGED " shocks.fire_spread_chance=0");
    Row shop = building_of_kind(world, BUILDING_SHOP),
        farm = building_of_kind(world, BUILDING_FARM);
    Id firm = world->building.company[shop], shop_id = world->building.rows.id[shop],
       farm_id = world->building.rows.id[farm];
    assert_refused(world, "not a burnt ruin", "rebuild building=%u", shop_id);
    cr_assert(fire_start(world, shop) && fire_start(world, farm));
    world_settle(world);
    assert_sound(world);
    cr_assert_eq(world->building.company[shop], 0);
    FOR_ROWS (row, &world->stock)
        cr_assert(world->stock.company[row] != firm || world->stock.amount[row] == 0);

    int64_t held = world->district.treasury_cents[0];
    must_as(world, "Ann", "take_district district=1");
    must_as(world, "Ann", "rebuild building=%u", shop_id);
    cr_assert(building_is_open(world, shop));
    cr_assert_lt(world->district.treasury_cents[0], held);
    world->demand.wanted[BUILDING_FARM] = 0;
    for (int year = 0; year < 6; year++) {
        cr_assert_neq(find_of(world, building, farm_id), NO_ROW);
        ruins_review(world);
    }
    cr_assert_eq(find_of(world, building, farm_id), NO_ROW);
    world_free(world);
}

Test(shocks, the_caretaker_rebuilds_a_burnt_clinic)
{
    World *world =
        town(300, 1, STAGED " shocks.fire_spread_chance=0 district.least_reserve=200000");
    Row clinic = building_of_kind(world, BUILDING_CLINIC);
    Id id = world->building.rows.id[clinic];
    cr_assert(fire_start(world, clinic));
    world_settle(world);
    run_days(world, 1);
    run_ticks(world, (int64_t)ticks_in(world, 120));
    cr_assert_eq(deeds_of(world, "rebuild"), 1);
    cr_assert(building_is_open(world, row_of(world, building, id)));
    world_free(world);
}

Test(shocks, a_town_stays_sound_however_much_of_it_burns)
{
    for (int64_t seed = 1; seed <= 2; seed++) {
        char *settings = text_format(
            "shocks.enabled=yes shocks.fires_per_year=0.5 shocks.fire_spread_chance=0.6 "
            "clock.day_ticks=2400 economy.money=%s",
            seed == 1 ? "on" : "off");
        World *world = town(200, seed, settings);
        for (int hour = 0; hour < 96; hour += 4) {
            run_ticks(world, 400);
            assert_sound(world);
        }
        cr_assert_gt(shocks_of(world, SHOCK_FIRE), 10);
        world_free(world);
        free(settings);
    }
}

Test(shocks, the_caretaker_fights_an_outbreak_where_no_steward_does_and_then_reopens)
{
#define SWIFT STAGED " disease.flu.incubation_days=0 district.least_reserve=200000"
#define DEADLY SWIFT " disease.flu.severe_by_decade=0.5 disease.flu.days_to_bed=0"
    World *world = town(200, 1, DEADLY), *stewarded = town(200, 1, DEADLY);
    must_as(stewarded, "Ann", "take_district district=1");
    static const char *const measures[] = {"quarantine", "vaccinate", "close_schools",
                                           "close_workplaces"};
    World *const both[] = {world, stewarded};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        must_command(both[i], "start_outbreak cases=80");
        run_days(both[i], 1);
        run_ticks(both[i], (int64_t)ticks_in(world, 120));
        for (size_t each = 0; each < COUNT_OF(measures); each++)
            cr_assert_eq(deeds_of(both[i], measures[each]) > 0, both[i] == world, "%s",
                         measures[each]);
    }
    must_command(world, "stop_outbreak");
    run_days(world, 1);
    cr_assert_gt(world->shutdown.rows.count, 0);
    run_ticks(world, (int64_t)ticks_in(world, 120));
    cr_assert_eq(world->shutdown.rows.count, 0);
    world_free(world);
    world_free(stewarded);
}

Test(shocks, the_caretaker_only_vaccinates_against_a_mild_disease)
{
    World *world = town(200, 1, SWIFT " disease.flu.severe_by_decade=0");
    must_command(world, "start_outbreak cases=80");
    run_days(world, 1);
    run_ticks(world, (int64_t)ticks_in(world, 120));
    cr_assert_gt(deeds_of(world, "vaccinate"), 0);
    cr_assert_eq(world->shutdown.rows.count, 0);
    world_free(world);
}
