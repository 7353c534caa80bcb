/* Firms compete, grow, change hands and fail. */
#include "sim/economy/bank.h"
#include "sim/economy/companies.h"
#include "sim/economy/expansion.h"
#include "sim/economy/finance.h"
#include "sim/economy/methods.h"
#include "sim/economy/ownership.h"
#include "sim/life/households.h"
#include "sim/life/life.h"
#include "sim/people/person.h"
#include "tests/unit/fixtures.h"
#include "world/hash.h"

#define CALM "caretaker.enabled=no clock.day_ticks=4800"

static Rows companies_of(const World *world, const char *process)
{
    Rows rows = {0};
    FOR_ROWS (row, &world->company) {
        if (strcmp(company_process(world, row)->name, process) == 0)
            vec_push(&rows, row);
    }
    cr_assert_geq(rows.count, 2, "the town has too few of %s", process);
    return rows;
}

static int events(const World *world, Id company, CompanyEventKind kind)
{
    int count = 0;
    FOR_ROWS (row, &world->company_event)
        count +=
            world->company_event.company[row] == company && world->company_event.kind[row] == kind;
    return count;
}

static double share_won(World *world, Row seller)
{
    Row good = company_process(world, seller)->outputs.items[0].good;
    Market *market = market_open(world);
    Luck luck = luck_for(1, "buyers", 0, 0);
    int won = 0;
    for (int i = 0; i < 4000; i++) {
        Want want = {good, person_home(world, random_row(&world->person.rows, &luck)), false,
                     &luck};
        won += stock_company(world, market_pick(market, world, &want)) == seller;
    }
    market_close(market);
    return won / 4000.0;
}

Test(firms, win_buyers_by_price_by_quality_and_by_being_known)
{
    World *world = town(2000, 1, CALM);
    Rows cafes = companies_of(world, "cafe");
    Row own = cafes.items[0];
    double *price =
        &world->stock
             .price_cents[stock_of(world, own, company_process(world, own)->outputs.items[0].good)];
    double usual = share_won(world, own);
    *price *= 1.15;
    cr_assert_lt(share_won(world, own), 0.7 * usual);
    world->company.quality[own] *= 1.15;
    cr_assert_float_eq(share_won(world, own), usual, 0.02);
    world->company.custom[own] /= 10;
    cr_assert_lt(share_won(world, own), 0.5 * usual);
    vec_free(&cafes);
    world_free(world);
}

Test(firms, a_badly_run_one_loses_its_custom_and_closes_for_its_losses)
{
    static const char *const settings[] = {CALM, CALM " economy.money=off"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        World *world = town(1200, 1, settings[i]);
        must_command(world, "set_rule rule=firms.selling_per_year value=0");
        must_command(world, "set_rule rule=firms.giving_up_per_year value=2");
        Rows cafes = companies_of(world, "cafe");
        Id id = world->company.rows.id[cafes.items[0]];
        int64_t owner = world->company.owner[cafes.items[0]];
        uint32_t staff = world->company.staff[cafes.items[0]];
        world->company.management[cafes.items[0]] = 0.3;
        while (find_of(world, company, id) != NO_ROW && world_day(world) < 25)
            run_days(world, 1);
        cr_assert_eq(events(world, id, COMPANY_FAILED), 1, "%s", settings[i]);
        FOR_ROWS (row, &world->former_company) {
            if (world->former_company.company[row] != id)
                continue;
            cr_assert_eq(world->former_company.owner[row], owner);
            cr_assert_geq(world->former_company.most_staff[row], staff);
        }
        assert_sound(world);
        vec_free(&cafes);
        world_free(world);
    }
}

Test(firms, pass_to_a_grown_child_and_stay_open)
{
    World *world = town(1200, 1, CALM);
    Rows cafes = companies_of(world, "cafe");
    Row own = cafes.items[0], site = cafes.items[1];
    Row owner = row_of(world, person, world->company.owner[own]), heir = 0;
    company_join_firm(world, site, own);
    while (heir == owner || !is_of_working_age(world, heir))
        heir++;
    FOR_ROWS (row, &world->person) {
        if (world->person.father[row] == world->company.owner[own] ||
            world->person.mother[row] == world->company.owner[own])
            world->person.father[row] = world->person.mother[row] = 0;
    }
    world->person.father[heir] = world->company.owner[own];
    life_end(world, owner, FATE_EMIGRATED);
    firms_change_hands(world);
    cr_assert_eq(world->company.owner[own], world->person.rows.id[heir]);
    cr_assert_eq(world->company.owner[site], world->person.rows.id[heir]);
    cr_assert_eq(events(world, world->company.rows.id[own], COMPANY_INHERITED), 1);
    cr_assert_eq(world->former_company.rows.count, 0);
    vec_free(&cafes);
    world_free(world);
}

Test(firms, a_full_one_grows_without_end)
{
    World *world = town(2000, 1, CALM " firms.expanding_per_year=1");
    Rows cafes = companies_of(world, "cafe");
    Row own = cafes.items[0];
    Id id = world->company.rows.id[own];
    uint32_t places = company_places(world, own), staff = world->company.staff[own];
    Vacancies premises[BUILDING_KINDS] = {0};
    uint32_t lacking[BUILDING_KINDS] = {0};
    FOR_ROWS (row, &world->company)
        world->company.staff_wanted[row] = 0;
    pay(world, OUTSIDE, TILL(own), 10000000, MONEY_INVESTMENT);
    for (int round = 0; round < 6; round++) {
        world->company.staff[own] = world->company.staff_wanted[own] = company_places(world, own);
        companies_expand(world, premises, lacking);
    }
    cr_assert_gt(company_places(world, own), 2 * places);
    cr_assert_gt(lacking[BUILDING_SHOP], 0);

    Row other = company_building(world, cafes.items[1]);
    companies_close(world, &(Closure){cafes.items[1], {REASON_FEW_ORDERS, 0}}, 1);
    vacancies_offer(&premises[BUILDING_SHOP], world, other, other, 1);
    companies_expand(world, premises, lacking);
    cr_assert_eq(world->company.parent[row_of(world, company, world->building.company[other])], id);
    cr_assert_eq(events(world, id, COMPANY_OPENED_SITE), 1);
    world->company.staff[own] = staff;
    assert_sound(world);
    vacancies_free(&premises[BUILDING_SHOP]);
    vec_free(&cafes);
    world_free(world);
}

Test(firms, keep_their_debt_when_a_site_is_demolished_and_are_whole_again_after_undo)
{
    World *world = town(2000, 1, CALM);
    Rows cafes = companies_of(world, "cafe");
    Id head = world->company.rows.id[cafes.items[0]], site = world->company.rows.id[cafes.items[1]];
    company_join_firm(world, cafes.items[1], cafes.items[0]);
    bank_lend(world, TILL(cafes.items[0]), &world->company.debt_cents[cafes.items[0]], 500000);
    int64_t debt = world->company.debt_cents[cafes.items[0]];
    const Id lost[] = {head, site};
    for (size_t i = 0; i < COUNT_OF(lost); i++) {
        int64_t cash = world->company.cash_cents[row_of(world, company, head)];
        must_command(world, "demolish_building building=%u",
                     world->company.building[row_of(world, company, lost[i])]);
        Row left = row_of(world, company, lost[1 - i]);
        cr_assert_eq(world->company.parent[left], 0);
        cr_assert_eq(world->company.debt_cents[left], debt);
        assert_sound(world);
        must_command(world, "undo");
        cr_assert_eq(world->company.parent[row_of(world, company, site)], head);
        cr_assert_eq(world->company.debt_cents[row_of(world, company, head)], debt);
        cr_assert_eq(world->company.debt_cents[row_of(world, company, site)], 0);
        cr_assert_eq(world->company.cash_cents[row_of(world, company, head)], cash);
        assert_sound(world);
    }
    vec_free(&cafes);
    world_free(world);
}

static Row employee_of(const World *world, Row company)
{
    Row row = 0;
    while (world->person.company[row] != world->company.rows.id[company] ||
           world->person.rows.id[row] == world->company.owner[company])
        row++;
    return row;
}

Test(methods, go_with_a_worker_who_can_follow_them_and_fade_without_one)
{
    World *world = town(2000, 1, CALM);
    Rows cafes = companies_of(world, "cafe");
    Row from = cafes.items[0], to = cafes.items[1], worker = employee_of(world, from);
    world->company.method[from] = 1.4;
    world->company.method[to] = 1;
    memset(world->person.skill[worker], 100, SKILLS);
    company_hire(world, to, worker);
    cr_assert_eq(world->company.method[to], 1);

    company_hire(world, from, worker);
    memset(world->person.skill[worker], 240, SKILLS);
    company_hire(world, to, worker);
    cr_assert_float_eq(world->company.method[to], 1.4, 0.011);

    world->company.best_level[to] = 100;
    for (int year = 0; year < 30; year++)
        methods_advance(world, to);
    cr_assert_lt(world->company.method[to], 1.05);
    vec_free(&cafes);
    world_free(world);
}

Test(methods, equipment_raises_output_only_while_it_lasts)
{
    World *world = town(2000, 1, CALM);
    Rows cafes = companies_of(world, "cafe");
    Row own = cafes.items[0];
    const GoodList *equipment = process_equipment(world->rules, company_process(world, own));
    cr_assert_gt(equipment->count, 0);
    for (int stocked = 1; stocked >= 0; stocked--) {
        FOR_EACH (item, equipment)
            world->stock.amount[stock_of(world, own, item->good)] = 1000 * stocked;
        for (int year = 0; year < 40; year++)
            methods_advance(world, own);
        cr_assert(stocked ? world->company.equipped[own] > 1.3
                          : world->company.equipped[own] < 1.05);
    }
    vec_free(&cafes);
    world_free(world);
}

Test(firms, outlast_a_blight_that_rots_stocks_bought_on_an_overdraft)
{
    World *world = town(1200, 1, CALM);
    Rows bakeries = companies_of(world, "bakery");
    Row own = bakeries.items[0];
    Id id = world->company.rows.id[own];
    double stocks = world->company.stock_cents[own];
    pay(world, TILL(own), OUTSIDE, whole_cents(company_means_cents(world, own) - 0.3 * stocks),
        MONEY_RETURNS);
    must_command(world, "start_season days=8 crisis=blight");
    run_days(world, 4);
    own = row_of(world, company, id);
    cr_assert_eq(world->world.crisis[0], CRISIS_BLIGHT);
    cr_assert_lt(world->company.stock_cents[own], stocks / 2);
    cr_assert_gt(company_means_cents(world, own) - (double)world->company.debt_cents[own],
                 -0.1 * stocks);
    assert_sound(world);
    vec_free(&bakeries);
    world_free(world);
}

Test(firms, one_that_is_overdrawn_by_more_than_any_one_payment_can_close)
{
    World *world = town(1200, 1, CALM);
    Rows cafes = companies_of(world, "cafe");
    Row cafe = cafes.items[0];
    for (int i = 0; i < 3; i++)
        pay(world, TILL(cafe), OUTSIDE, whole_cents(INFINITY), MONEY_IMPORTS);
    companies_close(world, &(Closure){cafe, {REASON_NO_CASH, world->company.rows.id[cafe]}}, 1);
    world_settle(world);
    assert_sound(world);
    vec_free(&cafes);
    world_free(world);
}
