/* What a steward must weigh: savings, debt, services, upkeep, tax, dirt and aid. */
#include "fixtures.h"
#include "sim/causes.h"
#include "sim/economy/aid.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/public_debt.h"
#include "sim/economy/siting.h"
#include "sim/economy/upkeep.h"
#include "sim/land/rent_levels.h"
#include "sim/land/value.h"
#include "sim/life/happiness.h"
#include "view/questions.h"

#define SMALL "district.count=4 clock.day_ticks=1440"

static World *anns_town(const char *settings)
{
    World *world = town(400, 1, settings);
    must_as(world, "Ann", "take_district district=1");
    return world;
}

static void give_funds(World *world, int64_t dollars)
{
    pay(world, OUTSIDE, TREASURY(0), dollars * 100, MONEY_GRANTS);
}

static Row petition_of(const World *world, Concern concern)
{
    FOR_ROWS (row, &world->petition) {
        if (world->petition.kind[row] == concern && world->petition.district[row] == 1)
            return row;
    }
    cr_assert_fail("no petition about %s", enum_concern.values[concern]);
    return NO_ROW;
}

static void assert_why(const World *world, Subject subject, Id id, const char *words)
{
    Command why;
    *COMMAND_INIT(&why, why) = (WhyCommand){.subject = (int)subject, .id = id};
    Text answer = {0};
    cr_assert(question_answer(world, &why, &answer, &(Error){""}));
    cr_assert(strstr(answer.items, words), "%s", answer.items);
    vec_free(&answer);
}

static void apply_remedy(World *world, Concern concern, const char *expected)
{
    char *line = text_format("%s", text_of(world, petition, remedy, petition_of(world, concern)));
    cr_assert(strstr(line, expected), "%s", line);
    must_as(world, "Ann", "%s", line);
    free(line);
}

Test(budgets, works_follow_the_going_wage_and_a_steward_may_save_for_them)
{
    World *world = anns_town(SMALL);
    Cost school = building_cost(world, BUILDING_SCHOOL, 2160);
    int64_t first = cost_cents(world, school);
    cr_assert_gt(first, world->district.treasury_cents[0]);
    give_funds(world, 500000);
    pay(world, OUTSIDE, TREASURY(1), 50000000, MONEY_GRANTS);
    run_days(world, 1);
    cr_assert_eq(world->flow.yesterday_cents[flow_row(0, MONEY_REBATE)], 0);
    cr_assert_lt(world->flow.yesterday_cents[flow_row(1, MONEY_REBATE)], 0);
    world->world.wage_cents[0] *= 3;
    cr_assert_gt(cost_cents(world, school), 5 * first / 2);
    world_free(world);
}

Test(budgets, interest_rises_with_the_debt_and_falls_on_an_overdraft_too)
{
    World *world = anns_town(SMALL);
    double credit = (double)treasury_credit_cents(world, 0);
    cr_assert_gt(debt_rate(world, 0, credit), 5 * debt_rate(world, 0, credit / 10));
    pay(world, TREASURY(0), OUTSIDE, world->district.treasury_cents[0] + 200000, MONEY_WORKS);
    debt_charge_interest(world, 0);
    cr_assert_eq(-world->flow.today_cents[flow_row(0, MONEY_INTEREST)],
                 whole_cents(200000 * debt_rate(world, 0, 200000)));
    must_as(world, "Ann", "set_tax percent=0");
    assert_why(world, SUBJECT_PETITION, world->petition.rows.id[petition_of(world, CONCERN_DEBT)],
               "Ann used set_tax");
    apply_remedy(world, CONCERN_DEBT, "set_tax");
    world_free(world);
}

Test(budgets, cut_services_are_felt_at_once_with_money_or_without)
{
    const char *const towns[] = {SMALL, SMALL " economy.money=off"},
                      *const cuts[] = {"set_budget service=support percent=0", "set_tax percent=0"},
                      *const remedies[] = {"service=support percent=100", "set_tax"};
    for (size_t i = 0; i < COUNT_OF(towns); i++) {
        World *world = anns_town(towns[i]);
        run_ticks(world, 200);
        double before = world->district.happiness[0];
        must_as(world, "Ann", "%s", cuts[i]);
        run_ticks(world, 200);
        cr_assert_lt(world->district.happiness[0], before - 4);
        apply_remedy(world, CONCERN_SERVICES, remedies[i]);
        world_free(world);
    }
}

Test(budgets, works_run_down_without_upkeep_and_cost_more_to_restore_than_was_saved)
{
    World *world = anns_town(SMALL);
    give_funds(world, 50000);
    must_as(world, "Ann", "set_budget service=upkeep percent=40");
    must_as(world, "Ann", "undo");
    cr_assert_eq(world->district.upkeep_percent[0], 100);
    assert_refused_as(world, "Ann", "at most 100%", "set_budget service=upkeep percent=101");
    must_as(world, "Ann", "set_budget service=upkeep percent=0");
    run_days(world, 2);
    run_ticks(world, 100);
    cr_assert_eq(world->flow.yesterday_cents[flow_row(0, MONEY_UPKEEP)], 0);
    cr_assert_eq(wear_level(world, 0), 1);
    cr_assert_eq(world->district.wear[1], 0);
    assert_why(world, SUBJECT_PETITION,
               world->petition.rows.id[petition_of(world, CONCERN_RUN_DOWN)], "0% of the upkeep");
    apply_remedy(world, CONCERN_RUN_DOWN, "service=upkeep percent=100");
    int64_t held = world->district.treasury_cents[0];
    apply_remedy(world, CONCERN_RUN_DOWN, "repair");
    cr_assert_eq(world->district.wear[0], 0);
    cr_assert_gt(held - world->district.treasury_cents[0],
                 3 * cost_cents(world, upkeep_needed(world, 0)));
    assert_sound(world);
    world_free(world);
}

static Row first_company(const World *world, BuildingKind kind, bool dirty)
{
    FOR_ROWS (row, &world->company) {
        const ProcessRules *process = company_process(world, row);
        if (process->building == (int)kind && (process->dirt > 0) == dirty)
            return row;
    }
    cr_assert_fail("no such company");
    return NO_ROW;
}

static Row empty_shop(World *world, Row district)
{
    Point at = district_point(world, district);
    Row row = mapped_house(world, at.x, at.y);
    world->building.kind[row] = BUILDING_SHOP;
    world->building.floors[row] = 50;
    world->building.district[row] = district_id(district);
    return row;
}

Test(budgets, founders_and_companies_go_over_the_border_from_a_high_tax)
{
    World *world = anns_town(SMALL " aid.moving_per_year=1");
    Row shop = first_company(world, BUILDING_SHOP, false),
        own = building_district(world, company_building(world, shop)), other = (own + 1) % 4,
        process = world->company.process[shop] - 1;
    Row near = empty_shop(world, own), far = empty_shop(world, other);
    Row chosen[3];
    for (int round = 0; round < 3; round++) {
        Vacancies premises = {0};
        vacancies_offer(&premises, world, near, near, 1);
        vacancies_offer(&premises, world, far, far, 1);
        world->district.tax_percent[own] = round ? 45 : 24;
        aid_set(world, own, process, round == 2 ? 10 : 0, -1);
        chosen[round] = premises_choose(world, &premises, process, district_point(world, own));
        vacancies_free(&premises);
    }
    cr_assert(chosen[0] == near && chosen[1] == far && chosen[2] == near);

    aid_set(world, own, process, 0, -1);
    Vacancies premises[BUILDING_KINDS] = {0};
    vacancies_offer(&premises[BUILDING_SHOP], world, far, far, 1);
    companies_relocate(world, premises, (uint32_t[BUILDING_KINDS]){0});
    cr_assert_eq(world->building.company[far], world->company.rows.id[shop]);
    vacancies_free(&premises[BUILDING_SHOP]);
    world_free(world);
}

Test(budgets, dirt_lowers_rents_and_happiness_nearby_and_a_park_keeps_some_off)
{
    World *world = town(400, 1, SMALL " pollution.reach_m=300");
    Row works = first_company(world, BUILDING_INDUSTRY, true), person = NO_ROW;
    Point at = building_point(world, company_building(world, works));
    double nearest_m = INFINITY;
    FOR_ROWS (row, &world->person) {
        double distance_m = point_distance(at, building_point(world, person_home(world, row)));
        person = distance_m < nearest_m ? row : person;
        nearest_m = least(nearest_m, distance_m);
    }
    Row home = person_home(world, person);
    double rent = world->building.rent_cents[home];
    int points = feelings_of(world, person).points[CONCERN_POLLUTION];
    world->company.custom[works] = 500;
    land_appraise(world);
    rents_set(world);
    cr_assert_lt(world->building.rent_cents[home], 0.95 * rent);
    cr_assert_lt(feelings_of(world, person).points[CONCERN_POLLUTION], points - 5);
    cr_assert(is_aggrieved(world, person, CONCERN_POLLUTION));
    Cause cause = why_concern(world, person, CONCERN_POLLUTION);
    cr_assert(cause.reason == REASON_DIRT && cause.id == world->company.rows.id[works]);

    int pollution = world->building.pollution[home];
    world->building
        .kind[mapped_house(world, world->building.x_m[home] + 20, world->building.y_m[home])] =
        BUILDING_PARK;
    land_appraise(world);
    cr_assert_lt(world->building.pollution[home], pollution - 5);
    world_free(world);
}

Test(budgets, traffic_is_heard_on_some_streets_and_not_on_others)
{
    World *world = town(400, 1, SMALL);
    run_days(world, 1);
    double loudest = 0, quietest = INFINITY;
    FOR_ROWS (row, &world->building) {
        loudest = most(loudest, world->building.noise[row]);
        quietest = least(quietest, world->building.noise[row]);
    }
    cr_assert_gt(loudest, 0.5);
    cr_assert_lt(quietest, loudest / 5);
    world_free(world);
}

/* A plain trade in shops that the first district lacks. */
static Row missing_trade(const World *world)
{
    FOR_ROWS (row, &world->process) {
        if (world->rules->process.items[row].building == BUILDING_SHOP &&
            district_company(world, 0, row) == NO_ROW)
            return row;
    }
    cr_assert_fail("it lacks none");
    return NO_ROW;
}

static void build_shop(World *world)
{
    Point at = district_point(world, 0);
    for (int step = 0; step < 400; step++) {
        Point lot = {at.x + 15 * (step % 20) - 150, at.y + 15 * floor(step / 20.0) - 150};
        if (try_as(world, "Ann", &(Outcome){0}, "build_building at=%.0f,%.0f kind=shop", lot.x,
                   lot.y))
            return;
    }
    cr_assert_fail("no room for a shop");
}

Test(budgets, a_tender_draws_a_resident_who_is_paid_once_and_a_subsidy_pays_wages)
{
    const char *const towns[] = {SMALL " aid.tempting_wages=1",
                                 SMALL " aid.tempting_wages=1 economy.money=off"};
    for (size_t i = 0; i < COUNT_OF(towns); i++) {
        World *world = anns_town(towns[i]);
        Row process = missing_trade(world);
        const char *name = world->rules->process.items[process].name;
        build_shop(world);
        assert_refused_as(world, "Ann", "did you mean", "tender process=bakry amount=5");
        assert_refused_as(world, "Ann", " has ", "tender process=%s amount=999999999", name);
        must_as(world, "Ann", "tender process=%s amount=%d", name, i ? 10 : 1000);
        must_as(world, "Ann", "subsidise process=%s percent=30", name);
        run_days(world, 3);
        Row company = district_company(world, 0, process), aid = aid_find(world, 0, process);
        cr_assert_neq(company, NO_ROW);
        cr_assert_eq(world->aid.bounty_cents[aid], 0);
        cr_assert_gt(world->aid.paid_cents[aid], 0);
        cr_assert_eq(world->company.subsidy[company], 0.3);
        assert_refused_as(world, "Ann", "already", "tender process=%s amount=5", name);
        must_as(world, "Ann", "subsidise process=%s percent=0", name);
        cr_assert_eq(world->aid.rows.count, 0);
        assert_sound(world);
        world_free(world);
    }
}

Test(budgets, aid_to_a_players_firm_only_comes_off_its_tax)
{
    World *world = anns_town(SMALL);
    Row process = missing_trade(world);
    const char *name = world->rules->process.items[process].name;
    build_shop(world);
    must_as(world, "Ann", "tender process=%s amount=5000", name);
    must_as(world, "Bob", "found_company process=%s building=%u", name,
            world->building.rows.next_id - 1);
    must_as(world, "Ann", "subsidise process=%s percent=50", name);
    for (int day = 0; day < 2; day++) {
        run_days(world, 1);
        cr_assert_eq(world->flow.yesterday_cents[flow_row(0, MONEY_SUBSIDIES)], 0);
    }
    Row firm = player_firm(world, "Bob");
    int64_t credit = world->company.tax_credit_cents[firm];
    cr_assert_gt(credit, 400000);
    cr_assert_eq(world->aid.bounty_cents[aid_find(world, 0, process)], 0);
    cr_assert_eq(aid_relieve_tax(world, firm, credit + 7), 7);
    world_free(world);
}
