#include "sim/economy/shopping.h"
#include "sim/economy/care.h"
#include "sim/economy/rounds.h"
#include "sim/economy/visitors.h"
#include "sim/economy/wants.h"
#include "sim/people/person.h"
#include "world/crises.h"
#include "world/gateways.h"

#define LOW_PANTRY_DAYS 1.3
#define FOOD_MONEY_DAYS 2.0
#define LEAST_MEAL 0.75
/* Nobody sends for something that is dearer than this multiple of the going price. */
#define DEAR 1.25

double ration_cents(const World *world)
{
    double cents = 0, rations = 0;
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        cents += rules->food ? rules->wanted_per_day * world->good.price_cents[good] : 0;
        rations += rules->food ? rules->wanted_per_day : 0;
    }
    return rations > 0 ? cents / rations : 0;
}

double household_spare_cents(const World *world, Row household, double ration)
{
    return funds(world, PURSE(household)) -
           FOOD_MONEY_DAYS * world->household.members[household] * ration;
}

double household_means_cents(const World *world, Row household, Row good)
{
    return world->rules->good.items[good].food
               ? funds(world, PURSE(household))
               : most(household_spare_cents(world, household, ration_cents(world)), 0);
}

double pantry_room(const World *world, Row household)
{
    return most((PANTRY_DAYS + hoard_days(world)) * world->household.members[household] -
                    world->household.pantry[household],
                0);
}

bool pantry_is_low(const World *world, Row household)
{
    return world->household.pantry[household] <
           (LOW_PANTRY_DAYS + hoard_days(world)) * world->household.members[household];
}

bool household_lacks_supper(const World *world, Row household)
{
    return world->household.pantry[household] <
           world->household.members[household] - 1 + LEAST_MEAL;
}

void household_take_home(World *world, Row household, Row good, double amount, double quality)
{
    if (world->rules->good.items[good].food)
        amount_add(&world->household.pantry[household], amount);
    else
        household_enjoy(world, household, good, amount, quality);
}

Row food_draw(const World *world, Luck *luck)
{
    Row drawn = NO_ROW;
    double rations = 0;
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        if (!rules->food || rules->wanted_per_day <= 0)
            continue;
        rations += rules->wanted_per_day;
        drawn = luck_chance(luck, rules->wanted_per_day / rations) ? good : drawn;
    }
    return drawn;
}

Rows households_in_turn(const World *world, Slice slice, const char *purpose)
{
    Luck luck = luck_today(world, purpose, 0);
    size_t count = 0;
    FOR_SLICE (row, &world->household, slice)
        count++;
    size_t position = luck_below(&luck, (uint32_t)count);
    Rows queue = {0};
    vec_resize(&queue, count);
    FOR_SLICE (row, &world->household, slice)
        queue.items[position++ % count] = row;
    return queue;
}

void pantries_begin(World *world)
{
    uint32_t interval_days = (uint32_t)ceil(PANTRY_DAYS - LOW_PANTRY_DAYS);
    FOR_ROWS (row, &world->household)
        world->household.pantry[row] =
            world->household.members[row] * (PANTRY_DAYS - 1 - row % interval_days);
}

static double stock_price(const World *world, Row stock)
{
    return most(world->stock.price_cents[stock], 1e-9);
}

/* Returns how much of it they got. */
static double buy(World *world, Row household, Row stock, double amount)
{
    Row company = stock_company(world, stock), good = world->stock.good[stock] - 1;
    double got = stock_sell(world, stock, amount);
    pay(world, PURSE(household), TILL(company),
        (int64_t)least(got * stock_price(world, stock), 1e12), MONEY_PURCHASES);
    household_take_home(world, household, good, got, world->company.quality[company]);
    return got;
}

static double affordable(const World *world, Row household, Row stock, double amount)
{
    return least(amount, household_means_cents(world, household, world->stock.good[stock] - 1) /
                             stock_price(world, stock));
}

/* They spend the same whatever the price, up to twice the usual amount. */
static double amount_for(const World *world, Row household, Row stock, double cents)
{
    double usual_price = world->good.price_cents[world->stock.good[stock] - 1];
    return affordable(world, household, stock,
                      cents / most(stock_price(world, stock), usual_price / 2));
}

static void buy_for_one(World *world, Row household, Row stock)
{
    Row good = world->stock.good[stock] - 1;
    double cents = want_cents_per_day(world, household, good, usual_wants_cents(world)) /
                   world->household.members[household];
    buy(world, household, stock,
        world->rules->good.items[good].food
            ? affordable(world, household, stock, least(1, pantry_room(world, household)))
            : amount_for(world, household, stock, cents));
}

static void buy_food(World *world, Row household, Row stock)
{
    double wanted = affordable(world, household, stock, pantry_room(world, household));
    bool sold_out = buy(world, household, stock, wanted) < wanted;
    if (household_lacks_supper(world, household))
        household_lack(world, household, world->stock.good[stock] - 1,
                       sold_out ? (Cause){REASON_SOLD_OUT, world->stock.company[stock]}
                                : (Cause){REASON_NO_MONEY, world->household.rows.id[household]});
}

/* With less than half they try again tomorrow. Otherwise the seller hears what more they wanted. */
static void buy_wanted(World *world, Row household, Row stock)
{
    Row good = world->stock.good[stock] - 1;
    double wanted = amount_for(world, household, stock,
                               want_cents(world, household, good, usual_wants_cents(world)));
    double got = buy(world, household, stock, wanted);
    if (got < wanted / 2)
        return;
    household_set_want(world, household, good, false);
    amount_add(&world->stock.ordered[stock], wanted - got);
}

static bool is_bought_on(const GoodRules *good, ErrandKind errand)
{
    return !good->bulky && errand == (good->care                    ? ERRAND_CLINIC
                                      : good->meal || good->leisure ? ERRAND_OUTING
                                                                    : ERRAND_SHOPPING);
}

/* Each who goes there gets one thing that their household came for. */
static void buy_beyond(World *world, Row household, ErrandKind errand)
{
    Luck luck = household_luck(world, household, "beyond");
    Row good = errand == ERRAND_SHOPPING && pantry_is_low(world, household)
                   ? food_draw(world, &luck)
                   : NO_ROW;
    FOR_ROWS (other, &world->good) {
        if (good == NO_ROW && good_is_comfort(world, other) &&
            household_wants(world, household, other) &&
            is_bought_on(&world->rules->good.items[other], errand))
            good = other;
    }
    if (good == NO_ROW)
        return;
    double wanted = world->rules->good.items[good].food
                        ? pantry_room(world, household)
                        : want_cents(world, household, good, usual_wants_cents(world)) /
                              world->good.price_cents[good];
    double got = beyond_buy(world, good, wanted, household_means_cents(world, household, good),
                            PURSE(household));
    household_take_home(world, household, good, got, 1);
    if (got >= wanted / 2)
        household_set_want(world, household, good, false);
}

void shopping_visit(World *world, Row person)
{
    Row household = person_household(world, person),
        place = row_of(world, building, world->person.place[person]),
        company = find_of(world, company, world->building.company[place]);
    if (world->building.kind[place] == BUILDING_GATEWAY)
        buy_beyond(world, household, world->person.errand[person]);
    if (company == NO_ROW)
        return;
    care_treat(world, person, company);
    FOR_EACH (output, &company_process(world, company)->outputs) {
        const GoodRules *rules = &world->rules->good.items[output->good];
        Row stock = stock_of(world, company, output->good);
        if (rules->food)
            buy_food(world, household, stock);
        else if (rules->wanted_per_day <= 0 || rules->bulky)
            continue;
        else if (household_wants(world, household, output->good))
            buy_wanted(world, household, stock);
        else if (!rules->care)
            buy_for_one(world, household, stock);
    }
}

static Row light_stock(const World *world, Row company)
{
    FOR_EACH (output, &company_process(world, company)->outputs) {
        const GoodRules *rules = &world->rules->good.items[output->good];
        Row stock = stock_of(world, company, output->good);
        if (rules->wanted_per_day > 0 && !rules->bulky && (!rules->service || rules->meal) &&
            world->stock.amount[stock] > CRUMB &&
            world->stock.price_cents[stock] <=
                DEAR * world->company.quality[company] * world->good.price_cents[output->good])
            return stock;
    }
    return NO_ROW;
}

bool shop_sends_parcels(const World *world, Row company)
{
    return light_stock(world, company) != NO_ROW;
}

void shopping_take_parcel(World *world, Row person, Row company)
{
    Row stock = light_stock(world, company);
    if (stock != NO_ROW)
        buy_for_one(world, person_household(world, person), stock);
}

void shopping_close_day(World *world, Slice slice)
{
    if (slice.index == 0)
        rounds_note_late_food(world);
    Census households = census_of_households(world, slice);
    bool has_food = ration_cents(world) > 0;
    FOR_SLICE (row, &world->household, slice) {
        double *pantry = &world->household.pantry[row];
        Members members = census_members(&households, row);
        /* Those who found no food in the shops today have not forgotten it. */
        if (household_lacks_food(world, row) && *pantry >= PANTRY_DAYS / 2 * (double)members.count)
            household_lack_nothing(world, row);
        /* The youngest eat first. */
        for (size_t i = members.count; i-- > 0;) {
            world->person.hungry[members.items[i]] = has_food && *pantry < LEAST_MEAL;
            amount_add(pantry, -1);
        }
    }
    comforts_fade(world, slice);
    census_free(&households);
}
