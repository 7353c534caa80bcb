#include "command/deal.h"
#include "fixtures.h"
#include "sim/causes.h"
#include "sim/economy/companies.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/finance.h"
#include "sim/economy/property.h"

#define SMALL "district.count=4 clock.day_ticks=2880"

static Row good_called(const World *world, const char *name)
{
    FOR_ROWS (row, &world->good) {
        if (strcmp(text_of(world, good, name, row), name) == 0)
            return row;
    }
    cr_assert_fail("no %s", name);
    return NO_ROW;
}

static Row largest_of(const World *world, const char *process)
{
    Row best = NO_ROW;
    FOR_ROWS (row, &world->company) {
        if (strcmp(company_process(world, row)->name, process) == 0 &&
            !world->company.parent[row] && !company_is_players(world, row) &&
            (best == NO_ROW || world->company.staff[row] > world->company.staff[best]))
            best = row;
    }
    cr_assert_neq(best, NO_ROW, "no %s", process);
    return best;
}

static Id id_of(const World *world, Row company)
{
    return world->company.rows.id[company];
}

static Row last_offer(const World *world)
{
    return row_of(world, offer, world->offer.rows.next_id - 1);
}

static Id last_id(const World *world)
{
    return world->offer.rows.next_id - 1;
}

static void enrich(World *world, const char *player)
{
    Row row = entrepreneur_enrol(world, player);
    pay(world, OUTSIDE, WALLET(row), 100000000, MONEY_GRANTS);
}

/* They buy it from its resident owner, and so owe no stake. */
static Id buy_firm(World *world, const char *player, const char *process)
{
    enrich(world, player);
    Id id = id_of(world, largest_of(world, process));
    must_as(world, player, "offer_firm company=%u", id);
    run_ticks(world, 1);
    cr_assert_eq(player_firm(world, player), row_of(world, company, id));
    must_as(world, player, "put_in amount=20000");
    return id;
}

/* In premises that a resident's company of the same trade has just left. */
static void found_firm(World *world, const char *player, const char *process)
{
    Row rival = largest_of(world, process);
    Id building = world->company.building[rival];
    companies_close(world, &(Closure){rival, {REASON_OWNER_RETIRED, 0}}, 1);
    world_settle(world);
    must_as(world, player, "found_company process=%s building=%u", process, building);
}

Test(offers, a_resident_sells_a_firm_only_for_more_than_it_is_worth)
{
    World *world = town(500, 1, SMALL);
    Row mill = largest_of(world, "mill");
    assert_refused_as(world, "Ann", "Ann has $0", "offer_firm company=%u", id_of(world, mill));
    enrich(world, "Ann");
    Outcome outcome;
    cr_assert(try_as(world, "Ann", &outcome, "offer_firm company=%u price=1", id_of(world, mill)));
    cr_assert(strstr(outcome.summary, "would decline: its owner wants"), "%s", outcome.summary);
    run_ticks(world, 1);
    cr_assert_eq(world->offer.state[last_offer(world)], OFFER_DECLINED);
    double before = entrepreneur_wealth_cents(world, 0);
    must_as(world, "Ann", "offer_firm company=%u", id_of(world, mill));
    run_ticks(world, 1);
    cr_assert_eq(player_firm(world, "Ann"), mill);
    cr_assert_lt(entrepreneur_wealth_cents(world, 0), before);
    assert_sound(world);
    world_free(world);
}

Test(offers, only_the_side_that_is_asked_can_answer_and_an_offer_lapses)
{
    World *world = town(500, 1, SMALL);
    Id mill = buy_firm(world, "Ann", "mill");
    enrich(world, "Bob");
    must_as(world, "Ann", "offer_firm company=%u to=Bob", mill);
    Id first = last_id(world);
    assert_refused_as(world, "Ann", "your own offer", "accept_offer offer=%u", first);
    assert_refused_as(world, "Cy", "made to Bob", "accept_offer offer=%u", first);
    assert_refused_as(world, "Cy", "made to Bob", "decline_offer offer=%u", first);
    assert_refused_as(world, "Bob", "not yours", "withdraw_offer offer=%u", first);
    run_days(world, 2);
    assert_refused_as(world, "Bob", "expired", "accept_offer offer=%u", first);

    must_as(world, "Bob", "offer_firm company=%u price=30000", mill);
    must_as(world, "Ann", "draw_out amount=15000");
    assert_refused_as(world, "Ann", "is now worth", "accept_offer offer=%u", last_id(world));
    must_as(world, "Ann", "offer_firm company=%u price=1 to=Bob", mill);
    double gain =
        entrepreneur_wealth_cents(world, 1) - (double)world->entrepreneur.season_start_cents[1];
    must_as(world, "Bob", "accept_offer offer=%u", last_id(world));
    cr_assert_eq(player_firm(world, "Bob"), row_of(world, company, mill));
    cr_assert_float_eq(entrepreneur_wealth_cents(world, 1) -
                           (double)world->entrepreneur.season_start_cents[1],
                       gain, 2);
    assert_sound(world);
    world_free(world);
}

Test(offers, a_contract_is_delivered_by_lorry_and_a_short_load_costs_its_penalty)
{
    World *world = town(500, 1, SMALL);
    Id mill = buy_firm(world, "Ann", "mill"), bakery = buy_firm(world, "Bob", "bakery");
    Row flour = good_called(world, "flour");
    must_as(world, "Ann", "offer_supply good=flour amount=10 price=7 days=3 penalty=50 with=%u",
            bakery);
    Id contract = last_id(world);
    must_as(world, "Bob", "accept_offer offer=%u", contract);
    run_days(world, 1);
    run_ticks(world, 60);
    int loads = 0;
    FOR_ROWS (row, &world->shipment)
        loads += world->shipment.contract[row] == contract &&
                 world->shipment.price_cents[row] == 7000 && world->shipment.seller[row] == mill &&
                 world->shipment.buyer[row] == bakery;
    cr_assert_eq(loads, 1);

    world = saved_and_loaded(world);
    run_ticks(world, world->world.day_ticks[0] - world->world.day_tick[0] - 1);
    world->stock.amount[stock_of(world, row_of(world, company, mill), flour)] = 4;
    world->stock
        .amount[stock_of(world, row_of(world, company, mill), good_called(world, "grain"))] = 0;
    run_ticks(world, 60);
    Row offer = row_of(world, offer, contract);
    cr_assert_gt(world->offer.missed[offer], 5);
    cr_assert_float_eq((double)world->offer.penalties_cents[offer],
                       world->offer.missed[offer] * 350, 1);
    Why why = why_chain(world, cause_of(&world->offer, offer));
    cr_assert(why.items[0].reason == REASON_SOLD_OUT && why.items[0].id == mill);

    int64_t cash = world->company.cash_cents[row_of(world, company, mill)];
    must_as(world, "Bob", "withdraw_offer offer=%u", contract);
    cr_assert_eq(world->company.cash_cents[row_of(world, company, mill)] - cash, 3500);
    assert_sound(world);
    world_free(world);
}

Test(offers, a_resident_takes_a_contract_that_beats_what_it_has)
{
    for (int money = 0; money <= 1; money++) {
        World *world = town(500, 1, money ? SMALL : SMALL " economy.money=off");
        found_firm(world, "Ann", "mill");
        Id bakery = id_of(world, largest_of(world, "bakery"));
        must_as(world, "Ann", "offer_supply good=flour with=%u amount=100000", bakery);
        must_as(world, "Ann", "offer_supply good=flour with=%u amount=2 days=2", bakery);
        run_ticks(world, 1);
        cr_assert_eq(world->offer.state[0], OFFER_DECLINED);
        cr_assert_eq(world->offer.state[1], OFFER_RUNNING, "%s", text_of(world, offer, answer, 1));
        run_days(world, 3);
        Row done = row_of(world, offer, 2);
        cr_assert_eq(world->offer.state[done], OFFER_DONE);
        cr_assert_float_eq(world->offer.sent[done] + world->offer.missed[done], 4, 1e-6);
        if (!money)
            assert_refused_as(world, "Ann", "no money", "offer_firm company=%u", bakery);
        assert_sound(world);
        world_free(world);
    }
}

Test(offers, a_stake_cannot_leave_a_firm_by_a_deal)
{
    World *world = town(500, 1, SMALL);
    Id mill = buy_firm(world, "Ann", "mill");
    found_firm(world, "Bob", "bakery");
    Id bakery = id_of(world, player_firm(world, "Bob"));
    double market = world->good.price_cents[good_called(world, "flour")] / 100;
    assert_refused_as(world, "Bob", "within 10%",
                      "offer_supply good=flour amount=1 price=%f with=%u", 2 * market, mill);
    assert_refused_as(world, "Bob", "would hand another player",
                      "offer_supply good=flour amount=1 price=%f with=%u", 1.05 * market, mill);
    assert_refused_as(world, "Bob", "no more than it uses", "offer_supply good=flour amount=9999");
    assert_refused_as(world, "Bob", "only at the market's price",
                      "offer_firm company=%u price=1 to=Cy", bakery);
    must_as(world, "Bob", "offer_supply good=flour amount=1 penalty=100 with=%u", mill);
    must_as(world, "Ann", "accept_offer offer=%u", last_id(world));
    int64_t cash = world->company.cash_cents[row_of(world, company, mill)];
    must_as(world, "Bob", "withdraw_offer offer=%u", last_id(world));
    cr_assert_eq(world->company.cash_cents[row_of(world, company, mill)], cash);
    cr_assert_lt(world->offer.penalties_cents[last_offer(world)], 0);
    assert_sound(world);
    world_free(world);
}

Test(offers, a_district_sells_a_building_at_the_market_price_and_not_to_its_steward)
{
    World *world = town(500, 1, SMALL);
    Row building = company_building(world, largest_of(world, "mill"));
    Id id = world->building.rows.id[building];
    FOR_ROWS (title, &world->title) {
        if (world->title.building[title] == id)
            title_sell_to_district(world, title);
    }
    world_settle(world);
    must_as(world, "Ann", "take_district district=%u", world->building.district[building]);
    enrich(world, "Ann");
    enrich(world, "Bob");
    assert_refused_as(world, "Ann", "both sides", "offer_building building=%u", id);
    assert_refused_as(world, "Ann", "market's price",
                      "offer_building building=%u side=sell price=1 to=Bob", id);
    must_as(world, "Ann", "offer_building building=%u side=sell", id);
    assert_refused_as(world, "Ann", "your own offer", "accept_offer offer=1");
    double wealth = entrepreneur_wealth_cents(world, 1);
    must_as(world, "Bob", "accept_offer offer=1");
    cr_assert_float_eq(entrepreneur_wealth_cents(world, 1), wealth, 1);
    assert_refused_as(world, "Ann", "a player has bought it", "demolish_building building=%u", id);

    int64_t cash = world->entrepreneur.cash_cents[1];
    cr_assert_lt(cash, 100000000);
    run_days(world, 1);
    cr_assert_gt(world->entrepreneur.cash_cents[1], cash, "its rent");
    must_as(world, "Bob", "offer_building building=%u side=sell price=1", id);
    run_days(world, 1);
    cr_assert_eq(world->building.landlord[row_of(world, building, id)], 0);
    assert_sound(world);
    world_free(world);
}

Test(offers, random_dealing_keeps_the_town_sound)
{
    static const char *const names[] = {"Ann", "Bob", "Cy"};
    static const char *const goods[] = {"grain", "flour", "bread", "tools"};
    World *world =
        town(300, 2,
             SMALL " great_work.depot.least_residents=0 great_work.depot.least_skilled=0 "
                   "great_work.depot.price_days=0.2 clock.day_ticks=1440");
    buy_firm(world, "Ann", "mill");
    found_firm(world, "Bob", "bakery");
    enrich(world, "Cy");
    must_as(world, "Ann", "take_district district=1");
    must_as(world, "Bob", "take_district district=2");
    int accepted = 0;
    for (uint64_t step = 0; step < 600; step++) {
        Luck luck = luck_for(1, "dealing", step, 0);
        const char *player = names[luck_below(&luck, 3)];
        Id company = id_of(world, random_row(&world->company.rows, &luck));
        Id building = world->building.rows.id[random_row(&world->building.rows, &luck)];
        Id offer = (Id)most((double)last_id(world) - luck_below(&luck, 5), 1);
        uint32_t small = luck_below(&luck, 4), kind = luck_below(&luck, 10);
        const char *side = small % 2 ? "buy" : "sell";
        Outcome outcome;
        if (kind == 0)
            try_as(world, player, &outcome, "offer_supply good=%s", goods[small]);
        else if (kind == 1)
            try_as(world, player, &outcome, "offer_firm company=%u", company);
        else if (kind == 2)
            try_as(world, player, &outcome, "offer_building building=%u side=%s", building, side);
        else if (kind == 3)
            try_as(world, player, &outcome, "propose_work work=depot percent=30");
        else if (kind == 4)
            try_as(world, player, &outcome, "offer_share work=depot to=%u percent=9 side=%s",
                   small + 1, side);
        else if (kind <= 7)
            accepted += try_as(world, player, &outcome, "accept_offer offer=%u", offer);
        else
            try_as(world, player, &outcome, "%s_offer offer=%u", small ? "decline" : "withdraw",
                   offer);
        run_ticks(world, 12);
        if (step % 100 == 99)
            world = saved_and_loaded(world);
    }
    cr_assert_gt(accepted, 0);
    assert_sound(world);
    world_free(world);
}
