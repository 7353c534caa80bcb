/* A player's firm: founding it, running it and parting with it. */
#include "game/business/candidates.h"
#include "game/business/limits.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/freight.h"
#include "sim/economy/methods.h"
#include "sim/economy/player_books.h"
#include "sim/economy/player_founding.h"
#include "sim/economy/player_rivals.h"
#include "sim/economy/pricing.h"
#include "sim/people/person.h"
#include "tests/unit/fixtures.h"
#include "world/catalogues.h"

#define QUICK "clock.day_ticks=2400"
#define MONEYLESS QUICK " economy.money=off"

static Id id_of(const World *world, const char *player)
{
    return world->company.rows.id[player_firm(world, player)];
}

static double wealth_of(const World *world, const char *player)
{
    Row row = entrepreneur_named(world, player);
    return row == NO_ROW ? 0 : entrepreneur_wealth_cents(world, row);
}

static World *town_with_firm(const char *settings, const char *process, uint32_t days)
{
    World *world = town(500, 1, settings);
    must_as(world, "Ann", "found_company process=%s", process);
    run_days(world, days);
    return world;
}

/* Leaves the firm with so much, its stocks included. */
static void set_means(World *world, const char *player, double cents)
{
    Row head = player_firm(world, player);
    settle_between(world, OUTSIDE, TILL(head), signed_cents(cents - firm_means_cents(world, head)),
                   MONEY_CAPITAL);
}

static bool was_told(const World *world, const char *words)
{
    FOR_ROWS (row, &world->news) {
        if (strstr(text_of(world, news, text, row), words))
            return true;
    }
    return false;
}

Test(entrepreneurs, a_firm_that_is_left_alone_hires_and_sells_with_money_or_without)
{
    const char *const settings[] = {QUICK, MONEYLESS};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        World *world = town_with_firm(settings[i], "cafe name=The Blue Door", 0);
        cr_assert_lt(wealth_of(world, "Ann"), 0, "the stake is a debt, and opening costs");
        assert_refused_as(world, "Ann", "one company a day", "found_company process=office");
        assert_refused_as(world, "Bob", "did you mean 'bakery'", "found_company process=bakry");
        assert_refused_as(world, "Bob", "is not yours", "set_pay company=%u percent=90",
                          id_of(world, "Ann"));
        run_days(world, 6);
        world = saved_and_loaded(world);
        Row row = player_firm(world, "Ann");
        cr_assert_str_eq(text_of(world, company, name, row), "The Blue Door");
        cr_assert(world->company.staff[row] && world->company.stock_cents[row] > 0);
        cr_assert_float_eq((double)world->entrepreneur.wealth_cents[0], wealth_of(world, "Ann"),
                           5000);
        assert_sound(world);
        world_free(world);
    }
}

Test(entrepreneurs, premises_are_built_when_none_are_empty_and_converted_when_some_are)
{
    World *world = town(500, 1, QUICK);
    Outcome outcome;
    for (int i = 0; i < 12; i++) {
        char *name = text_format("Player %d", i);
        cr_assert(try_as(world, name, &outcome, "found_company process=bakery"), "%s",
                  outcome.error.text);
        free(name);
    }
    cr_assert(strstr(outcome.summary, "a new shop building"), "%s", outcome.summary);
    must_as(world, "Player 0", "declare_bankruptcy");
    assert_summary(world, "a converted shop building", "found_company process=mill");
    run_days(world, 1);
    assert_sound(world);
    world_free(world);
}

Test(entrepreneurs, a_latecomer_begins_with_the_method_that_the_trade_has_reached)
{
    World *world = town(500, 1, QUICK);
    FOR_ROWS (row, &world->company)
        world->company.method[row] = 1.5;
    must_as(world, "Ann", "found_company process=cafe");
    cr_assert_float_eq(world->company.method[player_firm(world, "Ann")], 1.5, 1e-3);
    world_free(world);
}

Test(entrepreneurs, settings_hold_until_they_are_handed_back)
{
    World *world = town_with_firm(QUICK, "cafe", 2);
    Row row = player_firm(world, "Ann");
    Row meals = stock_of(world, row, company_process(world, row)->outputs.items[0].good);
    must_as(world, "Ann", "set_price percent=100");
    double usual = world->stock.price_cents[meals];
    must_as(world, "Ann", "set_price percent=150");
    cr_assert_float_eq(world->stock.price_cents[meals], 1.5 * usual, 0.05 * usual);
    must_as(world, "Ann", "set_price percent=75");
    cr_assert_geq(world->stock.price_cents[meals],
                  company_unit_cents(world, row, company_process(world, row)->outputs.items));
    assert_refused_as(world, "Ann", "at least 80", "set_pay percent=10");
    must_as(world, "Ann", "set_pay percent=140");
    must_as(world, "Ann", "set_staff count=2");
    must_as(world, "Ann", "set_quality grade=plain");
    run_days(world, 2);
    row = player_firm(world, "Ann");
    cr_assert(world->company.pay[row] == 1.4 && world->company.staff_wanted[row] == 2);
    cr_assert_lt(world->company.quality[row], 0.92);

    must_as(world, "Ann", "hand_back");
    run_days(world, 1);
    row = player_firm(world, "Ann");
    cr_assert(world->company.pay[row] <= 1.25 && world->company.grade_today[row] == GRADE_USUAL);
    world_free(world);
}

Test(entrepreneurs, plain_goods_suit_work_that_is_mostly_labour_and_fine_ones_the_skilled)
{
    World *world = bare_land();
    Row mill, joinery;
    cr_assert(process_named(world, "mill", &mill, &(Error){0}) &&
              process_named(world, "joinery", &joinery, &(Error){0}));
    /* What a unit of quality costs against the usual grade, where this share of costs is pay. */
#define COST(trade, level, grade, labour)                                                          \
    (((labour)*grade_time(world, grade) + 1 - (labour)) *                                          \
     quality_at(world, &world->rules->process.items[trade], level, GRADE_USUAL) /                  \
     quality_at(world, &world->rules->process.items[trade], level, grade))
    cr_assert(COST(joinery, 130, GRADE_PLAIN, 1) < 0.9 && COST(joinery, 130, GRADE_FINE, 1) > 1.1);
    cr_assert(COST(joinery, 185, GRADE_PLAIN, 0.4) > 1 &&
              COST(joinery, 185, GRADE_FINE, 0.4) < 0.9);
    cr_assert_gt(COST(mill, 185, GRADE_FINE, 0.4), 1, "no baker pays for a master's finish");
    world_free(world);
}

Test(entrepreneurs, a_dear_bakery_loses_even_its_neighbours)
{
    double asked[2];
    for (int dear = 0; dear < 2; dear++) {
        World *world = town_with_firm(QUICK, "bakery", 0);
        must_as(world, "Ann", "set_price percent=%d", dear ? 150 : 95);
        run_days(world, 6);
        asked[dear] = world->company.custom[player_firm(world, "Ann")];
        if (dear) {
            CompanyLimit limit = company_limit(world, player_firm(world, "Ann"));
            cr_assert(limit.is_trouble, "%s", limit.text);
        }
        world_free(world);
    }
    cr_assert_lt(asked[1], 0.6 * asked[0]);
}

static Candidate best_employed(const World *world, const char *player)
{
    Candidates candidates = candidates_list(world, player_firm(world, player));
    Candidate found = {.person = NO_ROW};
    FOR_EACH (candidate, &candidates) {
        if (found.person == NO_ROW && world->person.company[candidate->person] &&
            candidate->terms.raise_percent)
            found = *candidate;
    }
    vec_free(&candidates);
    cr_assert_neq(found.person, NO_ROW);
    return found;
}

Test(entrepreneurs, poaching_costs_pay_and_another_player_gets_neither_that_nor_courses_free)
{
    World *world = town_with_firm(QUICK " entrepreneurs.course_level=255", "cafe", 0);
    must_as(world, "Bob", "found_company process=cafe");
    world->company.method[player_firm(world, "Bob")] = 1;
    Candidate star = best_employed(world, "Ann");
    Id id = world->person.rows.id[star.person];
    assert_refused_as(world, "Ann", "above your rate", "hire person=%u raise=0", id);
    must_as(world, "Ann", "hire person=%u", id);
    cr_assert_eq(world->person.company[star.person], id_of(world, "Ann"));

    const ProcessRules *cafe = company_process(world, player_firm(world, "Ann"));
    must_as(world, "Ann", "train person=%u", id);
    cr_assert_gt(person_level(world, star.person, cafe), star.level + 2);
    assert_refused_as(world, "Ann", "once a year", "train");
    world->company.method[player_firm(world, "Ann")] = 1.1;
    assert_refused_as(world, "Bob", "does not work for you", "let_go person=%u", id);
    must_as(world, "Ann", "let_go person=%u", id);

    double before = wealth_of(world, "Bob");
    must_as(world, "Bob", "hire person=%u", id);
    cr_assert_float_eq(before - wealth_of(world, "Bob"), course_price_cents(world), 1);
    cr_assert_eq(world->person.raise_percent[star.person], star.terms.raise_percent);
    cr_assert_eq(world->company.method[player_firm(world, "Bob")], 1);
    assert_sound(world);
    world_free(world);
}

Test(entrepreneurs, each_investment_is_paid_for_works_at_once_and_comes_once_a_year)
{
    World *world = town_with_firm(QUICK, "cafe", 0);
    world->company.method[player_firm(world, "Ann")] = 1;
    assert_refused_as(world, "Ann", "takes a worker of level", "invest in=methods");
    must_as(world, "Ann", "hire person=%u",
            world->person.rows.id[best_employed(world, "Ann").person]);
    Row row = player_firm(world, "Ann");
    double output = company_productivity(world, row), custom = world->company.custom[row];
    for (Investment kind = 0; kind < INVESTMENTS; kind++) {
        double left = wealth_of(world, "Ann") - investment_price_cents(world, row, kind);
        must_as(world, "Ann", "invest in=%s", enum_investment.values[kind]);
        cr_assert_float_eq(wealth_of(world, "Ann"), left, 1);
        assert_refused_as(world, "Ann", "this year already", "invest in=%s",
                          enum_investment.values[kind]);
    }
    cr_assert_gt(company_productivity(world, row), 1.1 * output);
    cr_assert_gt(world->company.custom[row], 1.3 * custom);
    assert_refused_as(world, "Ann", "fill half first", "extend_company");
    run_days(world, 1);
    must_as(world, "Ann", "invest in=equipment");
    world_free(world);
}

Test(entrepreneurs, rivals_with_the_skill_buy_a_players_method_and_pay_for_it)
{
    World *world = town_with_firm(QUICK, "cafe", 1);
    CompanyTable *company = &world->company;
    Row own = player_firm(world, "Ann"), rival = 0;
    while (company->process[rival] != company->process[own])
        rival++;
    FOR_ROWS (row, company) {
        company->method[row] = row == own ? 1.3 : 1;
        company->best_level[row] =
            row == rival || company->process[row] != company->process[own] ? 255 : 100;
        company->credit_cents[row] = company->debt_cents[row] + 1000000;
    }
    int64_t had = company->cash_cents[rival] - company->debt_cents[rival];
    for (int day = 0; day < 60; day++) {
        world->world.day[0]++;
        rivals_catch_up(world);
    }
    FOR_ROWS (row, company)
        cr_assert(row == own ||
                  (row == rival ? company->method[row] > 1.2 && company->method[row] <= 1.3
                                : company->method[row] == 1));
    cr_assert_lt(company->cash_cents[rival] - company->debt_cents[rival], had);
    world_free(world);
}

Test(entrepreneurs, a_firms_sites_supply_each_other_but_no_player_can_steer_custom_to_another)
{
    World *world = town_with_firm(QUICK, "mill", 1);
    must_as(world, "Ann", "found_company process=bakery");
    must_as(world, "Bob", "found_company process=bakery");
    Id mill = id_of(world, "Ann");
    assert_refused_as(world, "Bob", "offer them a supply contract",
                      "set_supplier good=flour supplier=%u", mill);
    assert_refused_as(world, "Bob", "buys no wool", "set_supplier good=wool supplier=0");
    run_days(world, 1);
    must_as(world, "Ann", "set_price percent=150");
    Row flour, head = player_firm(world, "Ann");
    cr_assert(good_named(world, "flour", &flour, &(Error){0}));
    Rows sites = firm_sites(world, head);
    cr_assert_eq(sites.count, 2);
    Id bakery = world->company.rows.id[sites.items[1]], first = world->shipment.rows.next_id;
    world->stock.amount[stock_of(world, sites.items[1], flour)] = 0;
    world->stock.amount[stock_of(world, head, flour)] = 1e4;
    FOR_ROWS (row, &world->shipment)
        world->shipment.amount[row] = 0;
    freight_order(world);

    double usual =
        company_price_cents(world, head, company_process(world, head)->outputs.items, 100);
    int loads = 0;
    FOR_ROWS (row, &world->shipment) {
        if (world->shipment.rows.id[row] < first || world->shipment.buyer[row] != bakery ||
            world->shipment.good[row] != flour + 1)
            continue;
        loads++;
        cr_assert_eq(world->shipment.seller[row], mill);
        cr_assert_float_eq((double)world->shipment.price_cents[row],
                           usual * world->shipment.amount[row], 1);
    }
    cr_assert_eq(loads, 1);

    must_as(world, "Ann", "close_company company=%u", mill);
    cr_assert_eq(id_of(world, "Ann"), bakery);
    cr_assert_gt(world->company.stake_cents[player_firm(world, "Ann")], 0,
                 "the stake is still owed");
    vec_free(&sites);
    assert_sound(world);
    world_free(world);
}

static double flour_sent(World *world, Row flour, const char *seller, const char *buyer,
                         double *cents)
{
    FOR_ROWS (row, &world->shipment)
        world->shipment.amount[row] = (double)(world->shipment.price_cents[row] = 0);
    freight_order(world);
    double amount = *cents = 0;
    FOR_ROWS (row, &world->shipment) {
        if (world->shipment.good[row] == flour + 1 &&
            world->shipment.seller[row] == id_of(world, seller) &&
            world->shipment.buyer[row] == id_of(world, buyer)) {
            amount += world->shipment.amount[row];
            *cents += (double)world->shipment.price_cents[row];
        }
    }
    return amount;
}

Test(entrepreneurs, a_stake_buys_nothing_from_another_player_and_sells_them_nothing_cheap)
{
    World *world = town_with_firm(QUICK, "mill", 0);
    must_as(world, "Bob", "found_company process=bakery");
    Row flour, mill = player_firm(world, "Ann");
    cr_assert(good_named(world, "flour", &flour, &(Error){0}));
    FOR_ROWS (row, &world->stock)
        world->stock.amount[row] *= world->stock.good[row] != flour + 1;
    world->stock.amount[stock_of(world, mill, flour)] = 1e6;
    world->company.method[mill] = 3;
    double cents;
    cr_assert_eq(flour_sent(world, flour, "Ann", "Bob", &cents), 0,
                 "though all others are sold out");

    world->company.stake_cents[player_firm(world, "Bob")] = 0;
    double amount = flour_sent(world, flour, "Ann", "Bob", &cents);
    cr_assert_gt(amount, 0);
    cr_assert_float_eq(cents / amount, world->good.price_cents[flour], 1);
    world_free(world);
}

Test(entrepreneurs, a_fire_costs_a_company_that_moves_a_tenth_of_its_stock)
{
    World *world = town_with_firm(QUICK, "mill", 0);
    must_as(world, "Bob", "found_company process=joinery");
    Row row = player_firm(world, "Ann"), spare = company_building(world, player_firm(world, "Bob"));
    must_as(world, "Bob", "declare_bankruptcy");
    world->building.kind[spare] = world->building.kind[company_building(world, row)];
    int64_t cash = world->company.cash_cents[row];
    world->company.stock_cents[row] = 100000;
    company_lose_premises(world, row, (Cause){REASON_FIRE, world->company.building[row]});
    cr_assert_eq(player_firm(world, "Ann"), row);
    cr_assert_eq(world->company.cash_cents[row], cash + 90000);
    cr_assert_float_eq(world->company.stock_cents[row], 10000, 1, "the day's loss");
    world_free(world);
}

Test(entrepreneurs, an_offer_that_lapses_is_in_the_news)
{
    World *world = town_with_firm(QUICK, "mill", 0);
    must_as(world, "Ann", "offer_supply good=flour price=900");
    run_days(world, 2);
    cr_assert(was_told(world, "Nobody took Ann's offer to sell flour"));
    world_free(world);
}

Test(entrepreneurs, nothing_leaves_a_firm_until_its_stake_is_repaid)
{
    World *world = town_with_firm(QUICK, "cafe loan=100", 0);
    Row row = player_firm(world, "Ann");
    cr_assert_eq(company_loans_cents(world, row), 10000);
    assert_refused_as(world, "Ann", "would lend at most", "company_borrow amount=100000");
    assert_refused_as(world, "Ann", "can spare at most", "company_repay amount=100000");
    set_means(world, "Ann", (double)world->company.debt_cents[row] + 50000);
    assert_refused_as(world, "Ann", "cleared its stake", "draw_out amount=1");
    must_as(world, "Ann", "company_repay amount=100000");
    must_as(world, "Ann", "company_borrow amount=100");
    assert_refused_as(world, "Ann", "at most $500", "draw_out amount=501");
    must_as(world, "Ann", "draw_out amount=500");
    assert_refused_as(world, "Ann", "at most $500", "put_in amount=501");
    must_as(world, "Ann", "put_in amount=200");
    cr_assert_eq(world->entrepreneur.cash_cents[0], 30000);
    assert_sound(world);
    world_free(world);
}

Test(entrepreneurs, a_firm_is_sold_for_its_worth_and_lives_on)
{
    World *world = town_with_firm(QUICK, "cafe", 2);
    set_means(world, "Ann", 0);
    assert_refused_as(world, "Ann", "nobody would buy", "sell_company");
    set_means(world, "Ann", 500000);
    Id id = id_of(world, "Ann");
    double worth = wealth_of(world, "Ann");
    must_as(world, "Ann", "sell_company");
    cr_assert_float_eq((double)world->entrepreneur.cash_cents[0], 0.95 * worth, 1);
    Row row = row_of(world, company, id);
    cr_assert(!company_is_players(world, row) && world->company.owner[row]);
    must_as(world, "Ann", "found_company process=office");
    assert_sound(world);
    world_free(world);
}

Test(entrepreneurs, only_bankruptcy_takes_a_firm_after_a_warning_and_its_debts_last)
{
    World *world =
        town_with_firm(QUICK " firms.giving_up_per_year=10 firms.selling_per_year=10", "cafe", 0);
    must_as(world, "Ann", "set_price percent=150");
    must_as(world, "Ann", "set_pay percent=150");
    must_as(world, "Ann", "set_staff count=12");
    set_means(world, "Ann", 10000000);
    assert_refused_as(world, "Ann", "can pay all", "declare_bankruptcy");
    run_days(world, 7);
    Row row = player_firm(world, "Ann");
    cr_assert(row != NO_ROW && world->company.profit_cents[row] < 0);

    set_means(world, "Ann", -20000000);
    run_days(world, 1);
    cr_assert_eq(firm_days_left(world, player_firm(world, "Ann")), 5);
    cr_assert(was_told(world, "will be bankrupt in 5 days"));
    cr_assert_str_eq(company_limit(world, player_firm(world, "Ann")).kind, "money");
    run_days(world, 5);
    cr_assert_eq(player_firm(world, "Ann"), NO_ROW);
    cr_assert_lt(wealth_of(world, "Ann"), -15000000);
    cr_assert_float_eq(stake_offered_cents(world, "Ann"), stake_offered_cents(world, "Bob") / 2, 1);
    must_as(world, "Ann", "found_company process=office");
    cr_assert_lt(wealth_of(world, "Ann"), -15000000);
    assert_sound(world);
    world_free(world);
}

Test(entrepreneurs, a_steward_cannot_demolish_a_players_company_and_the_host_only_moves_it)
{
    World *world = town_with_firm(QUICK, "office", 0);
    Id building = world->company.building[player_firm(world, "Ann")];
    assert_refused_as(world, "Bob", "Ann's company is in it", "demolish_building building=%u",
                      building);
    Point at = building_point(world, row_of(world, building, building));
    Row spare = mapped_house(world, at.x + 1, at.y + 1);
    world->building.kind[spare] = world->building.kind[row_of(world, building, building)];
    must_command(world, "demolish_building building=%u", building);
    cr_assert_neq(world->company.building[player_firm(world, "Ann")], building);
    assert_sound(world);
    world_free(world);
}

Test(entrepreneurs, the_host_can_hand_back_a_players_settings_or_dispose_of_their_firm)
{
    World *world = town_with_firm(QUICK, "cafe", 1);
    must_as(world, "Ann", "set_price percent=150");
    assert_summary(world, "run as a resident would", "revert name=Ann");
    cr_assert_eq(world->company.price_percent[player_firm(world, "Ann")], 0);
    assert_refused(world, "add firm=yes", "dismiss name=Ann");
    must_command(world, "dismiss name=Ann firm=yes");
    cr_assert_eq(player_firm(world, "Ann"), NO_ROW);
    assert_sound(world);
    world_free(world);
}

Test(entrepreneurs, a_season_ranks_the_change_in_wealth_and_one_good_day_adds_no_goodwill)
{
    World *world = town_with_firm(QUICK, "cafe", 2);
    set_means(world, "Ann", 10000000);
    must_command(world, "start_season days=2 crisis=none");
    must_as(world, "Bob", "found_company process=office");
    run_days(world, 1);
    pay(world, OUTSIDE, TILL(player_firm(world, "Bob")), 1000000, MONEY_PURCHASES);
    run_days(world, 1);
    const EntrepreneurStandingTable *table = &world->entrepreneur_standing;
    cr_assert_eq(table->rows.count, 2);
    cr_assert_str_eq(text_of(world, entrepreneur_standing, player, 0), "Bob");
    cr_assert(table->gain_cents[0] > 800000 && table->gain_cents[0] < 1000000);
    cr_assert(table->wealth_cents[1] > 9000000 && table->gain_cents[1] < 500000);
    world_free(world);
}

static void try_any_firm_command(World *world, const char *player, Luck *luck)
{
    static const char *const lines[] = {"found_company process=mill",
                                        "found_company process=bakery loan=50",
                                        "found_company process=cafe",
                                        "set_price percent=75",
                                        "set_price percent=150",
                                        "set_pay percent=150",
                                        "set_pay percent=80",
                                        "set_staff count=1",
                                        "set_quality grade=fine",
                                        "set_quality grade=plain",
                                        "hand_back",
                                        "train",
                                        "invest in=methods",
                                        "invest in=equipment",
                                        "invest in=advertising",
                                        "extend_company",
                                        "company_borrow amount=300",
                                        "company_repay amount=300",
                                        "company_repay amount=99999",
                                        "put_in amount=50",
                                        "draw_out amount=50",
                                        "sell_company",
                                        "declare_bankruptcy"};
    Outcome outcome;
    uint32_t draw = luck_below(luck, COUNT_OF(lines) + 3);
    Row head = player_firm(world, player);
    if (draw < COUNT_OF(lines))
        try_as(world, player, &outcome, "%s", lines[draw]);
    else if (draw == COUNT_OF(lines) && head != NO_ROW)
        try_as(world, player, &outcome, "close_company company=%u", world->company.rows.id[head]);
    else
        try_as(world, player, &outcome, "%s person=%u", draw % 2 ? "hire" : "let_go",
               world->person.rows.id[random_row(&world->person.rows, luck)]);
}

Test(entrepreneurs, no_run_of_commands_between_two_ticks_makes_anybody_richer)
{
    static const char *const players[] = {"Ann", "Bob", "Cy"};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        World *world = town(300, (int64_t)seed, seed == 4 ? MONEYLESS : QUICK);
        Luck luck = {luck_mix(seed)};
        for (int round = 0; round < 24; round++) {
            double before[COUNT_OF(players)];
            for (size_t i = 0; i < COUNT_OF(players); i++)
                before[i] = wealth_of(world, players[i]);
            for (int step = 0; step < 6; step++) {
                try_any_firm_command(world, players[luck_below(&luck, COUNT_OF(players))], &luck);
                for (size_t i = 0; i < COUNT_OF(players); i++)
                    cr_assert_leq(
                        wealth_of(world, players[i]), before[i] + 10, "seed %d, round %d: %s",
                        (int)seed, round,
                        text_of(world, command_log, command, world->command_log.rows.end - 1));
            }
            run_ticks(world, 1000);
        }
        assert_sound(world);
        world_free(world);
    }
}
