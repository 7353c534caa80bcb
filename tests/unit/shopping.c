/* Households buy by visits and deliveries. */
#include "sim/economy/shopping.h"
#include "sim/causes.h"
#include "sim/economy/economy.h"
#include "sim/economy/rounds.h"
#include "sim/economy/sellers.h"
#include "sim/economy/wants.h"
#include "tests/unit/fixtures.h"
#include "tests/unit/purchases.h"
#include "world/hash.h"

#define CALM "caretaker.enabled=no life.illness_per_day=0"
#define TRUE_CLOCK " clock.day_ticks=172800 clock.days_per_year=365"

static Row good_named(const World *world, const char *name)
{
    Row good = 0;
    while (strcmp(world->rules->good.items[good].name, name) != 0)
        good++;
    return good;
}

static void set_stocks(World *world, double amount)
{
    FOR_ROWS (row, &world->stock)
        world->stock.amount[row] = amount;
}

/* Its founders' first orders have come, and its shelves are full. */
static World *stocked_town(uint32_t population, const char *settings)
{
    World *world = town(population, 1, settings);
    finish_rounds(world);
    set_stocks(world, 1e5);
    FOR_ROWS (row, &world->household)
        world->household.wants[row] = 0;
    FOR_ROWS (good, &world->good)
        world->good.sold[good] = world->good.unmet[good] = world->good.imported[good] = 0;
    return world;
}

static void make_visits(World *world, const Outings *outings)
{
    Census households = census_of_households(world, WHOLE);
    FOR_EACH (outing, outings) {
        Row person = census_members(&households, outing->household).items[0];
        world->person.place[person] = outing->visit.building;
        shopping_visit(world, person);
    }
    census_free(&households);
}

typedef struct {
    double visits, sold;
} Custom;

/* Of cafes, in a day. Without money the budget does not change with what is spent. */
static Custom meals_bought(const char *settings)
{
    enum {
        DAYS = 24
    };
    World *world = stocked_town(500, settings);
    Custom custom = {0};
    for (int day = 0; day < DAYS; day++) {
        world->world.day[0]++;
        Outings outings = plan_purchases(world, true);
        FOR_EACH (outing, &outings)
            custom.visits += (outing->visit.purpose == PURPOSE_MEAL) / (double)DAYS;
        make_visits(world, &outings);
        vec_free(&outings);
    }
    custom.sold = world->good.sold[good_named(world, "meals")] / DAYS / world->world.appetite[0];
    world_free(world);
    return custom;
}

Test(shopping, the_short_clock_has_fewer_visits_that_each_buy_more)
{
    Custom game = meals_bought(CALM " economy.money=off"),
           study = meals_bought(CALM TRUE_CLOCK " economy.money=off");
    cr_assert_float_eq(study.visits, 500 * 0.14, 7);
    cr_assert(game.visits > study.visits / 3 && game.visits < study.visits / 2, "%g", game.visits);
    cr_assert_float_eq(game.sold / study.sold, 1, 0.15);
}

Test(shopping, nothing_is_bought_until_someone_comes_or_a_van_does)
{
    World *world = stocked_town(500, CALM);
    int64_t *spent = &world->flow.today_cents[MONEY_PURCHASES], before = *spent;
    Outings outings = plan_purchases(world, true);
    shopping_close_day(world, WHOLE);
    cr_assert_eq(*spent, before);
    cr_assert_gt(world->parcel.rows.count, 10);
    FOR_ROWS (row, &world->parcel) {
        const GoodRules *good = &world->rules->good.items[world->parcel.good[row] - 1];
        cr_assert(good->bulky || good->medicine, "%s", good->name);
    }
    finish_rounds(world);
    int64_t delivered = *spent;
    cr_assert_gt(delivered, before);
    make_visits(world, &outings);
    cr_assert_gt(*spent, delivered);
    FOR_ROWS (row, &world->household)
        cr_assert_eq(world->household.wants[row], 0);
    vec_free(&outings);
    world_free(world);
}

Test(shopping, after_a_missed_visit_goods_are_ordered_and_services_are_gone_for_again)
{
    World *world = stocked_town(500, CALM);
    Row clothes = good_named(world, "clothes"), meals = good_named(world, "meals");
    Outings missed = plan_purchases(world, true);
    uint32_t undressed = 0, unfed = 0;
    FOR_ROWS (row, &world->household) {
        undressed += household_wants(world, row, clothes);
        unfed += household_wants(world, row, meals);
    }
    cr_assert(undressed > 5 && unfed > 5);
    world->world.day[0]++;
    Outings next = plan_purchases(world, true);
    uint32_t parcels = 0, visits = 0;
    FOR_ROWS (row, &world->parcel)
        parcels += world->parcel.good[row] == clothes + 1;
    FOR_EACH (outing, &next)
        visits += outing->visit.purpose == PURPOSE_MEAL;
    cr_assert_eq(parcels, undressed);
    cr_assert_gt(visits, 1.5 * unfed);
    vec_free(&missed);
    vec_free(&next);
    world_free(world);
}

/* Of the households whose homes are in one half of the town: the nearer to it, or the further. */
static double share_won(World *world, Row stock, bool nearer)
{
    Point shop = building_point(world, stock_building(world, stock));
    double mean_min = 0, asked = 0, won = 0;
    FOR_ROWS (row, &world->household)
        mean_min += shopper_minutes(world, row, shop) / world->household.rows.count;
    Market *market = market_open(world);
    Sellers *sellers = sellers_open(world, market, WHOLE);
    Luck luck = luck_for(1, "buyers", 0, 0);
    for (int i = 0; i < 8000; i++) {
        Shopper shopper = {random_row(&world->household.rows, &luck), world->stock.good[stock] - 1,
                           true, &luck};
        if ((shopper_minutes(world, shopper.household, shop) < mean_min) != nearer)
            continue;
        asked++;
        won += sellers_choose(sellers, &shopper, 1) == stock;
    }
    sellers_close(sellers);
    market_close(market);
    return won / asked;
}

Test(shopping, a_shop_wins_custom_by_its_site_its_price_and_its_quality)
{
    World *world = stocked_town(2000, CALM);
    Row meals = good_named(world, "meals"), own = NO_ROW;
    FOR_ROWS (row, &world->stock) {
        if (world->stock.good[row] != meals + 1)
            continue;
        own = own == NO_ROW ? row : own;
        world->stock.price_cents[row] = 1000;
        world->company.quality[stock_company(world, row)] = 1;
        world->company.custom[stock_company(world, row)] = 10;
    }
    double usual = share_won(world, own, true);
    cr_assert_lt(share_won(world, own, false), 0.9 * usual);
    world->stock.price_cents[own] = 1200;
    cr_assert_lt(share_won(world, own, true), 0.7 * usual);
    world->company.quality[stock_company(world, own)] = 1.44;
    cr_assert_gt(share_won(world, own, true), 1.2 * usual);
    world_free(world);
}

static void empty_pantries(World *world)
{
    FOR_ROWS (row, &world->household)
        world->household.pantry[row] = 0;
}

Test(rounds, vans_serve_many_doors_each_and_go_on_after_a_save)
{
    World *world = town(200, 1, CALM);
    empty_pantries(world);
    Id first = world->shipment.rows.next_id;
    Outings outings = plan_purchases(world, false);
    cr_assert_eq(outings.count, 0);
    cr_assert_geq(world->parcel.rows.count, world->household.rows.count);
    cr_assert_lt(world->shipment.rows.next_id - first, world->parcel.rows.count / 3);
    world_settle(world);
    run_ticks(world, tick_today(world, 11 * 60) - world_tick(world));
    assert_sound(world);
    World *copy = saved_and_loaded(world_copy_tables(world));
    int64_t ticks = tick_today(world, 23 * 60) - world_tick(world);
    run_ticks(world, ticks);
    run_ticks(copy, ticks);
    cr_assert_str_eq(world_hash(world).hex, world_hash(copy).hex);
    cr_assert_eq(world->parcel.rows.count, 0);
    FOR_ROWS (row, &world->shipment)
        cr_assert_not(is_round(world, row));
    world_free(copy);
    world_free(world);
}

Test(rounds, food_that_does_not_come_goes_back_and_the_household_knows_why)
{
    World *world = stocked_town(200, CALM);
    empty_pantries(world);
    Outings outings = plan_purchases(world, false);
    vec_free(&outings);
    shopping_close_day(world, WHOLE);
    FOR_ROWS (row, &world->person) {
        Cause cause = why_concern(world, row, CONCERN_HUNGER);
        cr_assert(world->person.hungry[row] && cause.reason == REASON_ON_THE_ROAD);
        cr_assert(is_round(world, row_of(world, shipment, cause.id)));
    }
    FOR_ROWS (row, &world->shipment) {
        while (world->shipment.rows.id[row] && is_round(world, row))
            round_miss_door(world, row);
    }
    FOR_ROWS (row, &world->household)
        cr_assert(world->household.reason[row] == REASON_NO_ROUTE &&
                  world->household.reason_id[row] == world->household.home[row]);
    FOR_ROWS (row, &world->stock)
        cr_assert_float_eq(world->stock.amount[row], 1e5, 1e-6);
    world_free(world);
}

Test(rounds, bring_imports_and_then_the_food_stores_rations_when_the_shops_are_bare)
{
    static const char *const settings[] = {CALM " district.count=1",
                                           CALM " district.count=1 economy.money=off"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        World *world = stocked_town(500, settings[i]);
        must_command(world, "set_rule rule=port.import_share value=0.1");
        if (economy_of(world)->note_trade)
            economy_of(world)->note_trade(world, 1000000);
        set_stocks(world, 0);
        empty_pantries(world);
        world->district.rations[0] = 1000;
        Outings outings = plan_purchases(world, true);
        cr_assert_eq(outings.count, 0);
        double imports = 0, rations = 0;
        FOR_ROWS (row, &world->parcel) {
            double food = world->rules->good.items[world->parcel.good[row] - 1].food *
                          world->parcel.amount[row];
            *(world->parcel.cargo[row] == CARGO_RATIONS ? &rations : &imports) += food;
        }
        cr_assert(imports > 20 && rations > 200, "%g and %g", imports, rations);
        cr_assert_float_eq(world->district.rations[0], 1000 - rations, 1e-6);
        FOR_ROWS (row, &world->household)
            cr_assert(household_lacks_supper(world, row));
        finish_rounds(world);
        shopping_close_day(world, WHOLE);
        FOR_ROWS (row, &world->person)
            cr_assert_not(world->person.hungry[row]);
        world_free(world);
    }
}
