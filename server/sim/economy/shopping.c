#include "sim/economy/shopping.h"
#include "sim/economy/economy.h"
#include "sim/economy/food_store.h"
#include "sim/people/person.h"
#include "world/crises.h"

#define FOOD_MONEY_DAYS 2.0
#define COMFORT_MEMORY 0.3

typedef struct {
    World *world;
    Market *market;
    Rows foods, others; /* The goods that residents want. */
    double ration_cents;
    /* One resident's other wants, at world prices: those to be had, and those of the lowest tier.
     */
    double usual_cents, plain_cents;
    double quality[RULE_SECTIONS_MAX]; /* By good: of what is on offer. */
} Evening;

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

double usual_wants_cents(const World *world)
{
    double cents = 0;
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        if (!rules->food && good_is_available(world, good))
            cents += rules->wanted_per_day * world->good.world_price_cents[good];
    }
    return cents;
}

double household_spare_cents(const World *world, Row household, double ration)
{
    return funds(world, PURSE(household)) -
           FOOD_MONEY_DAYS * world->household.members[household] * ration;
}

void shopping_visit(World *world, Row person, Row company)
{
    Row household = person_household(world, person);
    double *pantry = &world->household.pantry[household];
    FOR_EACH (output, &company_process(world, company)->outputs) {
        if (!world->rules->good.items[output->good].food)
            continue;
        Row stock = stock_of(world, company, output->good);
        double price = most(world->stock.price_cents[stock], 1e-9);
        double wanted =
            least((PANTRY_DAYS + hoard_days(world)) * world->household.members[household] - *pantry,
                  funds(world, PURSE(household)) / price);
        double got = stock_sell(world, stock, wanted);
        pay(world, PURSE(household), TILL(company), (int64_t)least(got * price, 1e12),
            MONEY_PURCHASES);
        amount_add(pantry, got);
    }
}

bool household_lacks_food(const World *world, Row household)
{
    Id good = world->household.lacks[household];
    return good && world->rules->good.items[good - 1].food;
}

void household_lack_nothing(World *world, Row household)
{
    world->household.lacks[household] = 0;
    set_cause(&world->household, household, NO_CAUSE);
}

static void note_lack(Evening *evening, Row household, const Want *want)
{
    HouseholdTable *table = &evening->world->household;
    if (table->lacks[household])
        return;
    table->lacks[household] = want->good + 1;
    set_cause(table, household, market_lack(evening->market, evening->world, want));
}

size_t food_draw(const World *world, const Rows *foods, Luck *luck)
{
    size_t drawn = 0;
    double rations = 0;
    for (size_t i = 0; i < foods->count; i++) {
        double share = world->rules->good.items[foods->items[i]].wanted_per_day;
        rations += share;
        drawn = luck_chance(luck, share / rations) ? i : drawn;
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

static void find_supper(Evening *evening, Row household, Luck *luck)
{
    World *world = evening->world;
    double *pantry = &world->household.pantry[household],
           needed = world->household.members[household] * (1 + hoard_days(world));
    size_t first = food_draw(world, &evening->foods, luck);
    for (size_t i = 0; i < evening->foods.count && *pantry < needed - CRUMB; i++) {
        Want want = {evening->foods.items[(first + i) % evening->foods.count],
                     household_home(world, household), false, luck};
        double wanted = needed - *pantry;
        double got = market_buy(evening->market, world, &want, wanted,
                                funds(world, PURSE(household)), PURSE(household), MONEY_PURCHASES);
        amount_add(pantry, got);
        if (got >= wanted - CRUMB)
            return;
        if (funds(world, PURSE(household)) < 10) {
            world->household.lacks[household] = want.good + 1;
            set_cause(&world->household, household,
                      (Cause){REASON_NO_MONEY, world->household.rows.id[household]});
            return;
        }
        if (i == 0)
            good_want_in_vain(world, want.good, (wanted - got) / (1 + hoard_days(world)));
        note_lack(evening, household, &want);
    }
}

/* The youngest eat first, and three quarters of a meal will do. */
static void eat(Evening *evening, Row household, Members members)
{
    World *world = evening->world;
    double *pantry = &world->household.pantry[household];
    for (size_t i = members.count; i-- > 0;) {
        world->person.hungry[members.items[i]] = evening->foods.count && *pantry < 0.75;
        amount_add(pantry, -1);
    }
}

static void spend(Evening *evening, Row household, Luck *luck)
{
    World *world = evening->world;
    double members = world->household.members[household], bought_cents = 0;
    double spare = household_spare_cents(world, household, evening->ration_cents);
    double budget = economy_of(world)->spending_cents(world, spare, members * evening->usual_cents);
    FOR_EACH (good, &evening->others) {
        Want want = {*good, household_home(world, household), false, luck};
        double world_price = world->good.world_price_cents[*good];
        double cents = budget * world->rules->good.items[*good].wanted_per_day * world_price /
                       most(evening->usual_cents,
                            world->rules->good.items[*good].wanted_per_day * world_price);
        double wanted = cents / world->good.price_cents[*good];
        if (cents < 5)
            continue;
        if (!good_is_available(world, *good)) {
            good_want_in_vain(world, *good, wanted);
            continue;
        }
        double got = market_buy(evening->market, world, &want, 2 * wanted, cents, PURSE(household),
                                MONEY_PURCHASES);
        bought_cents += got * world_price * evening->quality[*good];
        if (got < wanted / 2) {
            good_want_in_vain(world, *good, wanted - got);
            note_lack(evening, household, &want);
        }
    }
    double *comfort = &world->household.comfort[household];
    double today = evening->plain_cents > 0 ? bought_cents / members / evening->plain_cents : 1;
    *comfort = clamp(*comfort + COMFORT_MEMORY * (today - *comfort), 0, 1000);
}

static double quality_on_offer(const Market *market, Row good)
{
    double sum = 0;
    FOR_EACH (stall, &market->sellers[good])
        sum += market->stalls.items[*stall].quality;
    return sum > 0 ? sum / (double)market->sellers[good].count : 1;
}

void shopping_close_day(World *world, Slice slice)
{
    Census households = census_of_households(world, slice);
    Evening evening = {world, market_open(world), .ration_cents = ration_cents(world),
                       .usual_cents = usual_wants_cents(world)};
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        if (rules->wanted_per_day > 0)
            vec_push(rules->food ? &evening.foods : &evening.others, good);
        double cents =
            rules->food ? 0 : rules->wanted_per_day * world->good.world_price_cents[good];
        evening.quality[good] = quality_on_offer(evening.market, good);
        evening.plain_cents += good_tier(world->rules, good) == 0 ? cents : 0;
    }
    Rows queue = households_in_turn(world, slice, "shoppers");
    FOR_EACH (next, &queue) {
        Row household = *next;
        Luck luck = household_luck(world, household, "shopping");
        /* Those who found no food in the shops today have not forgotten it. */
        if (!household_lacks_food(world, household) ||
            world->household.pantry[household] >=
                PANTRY_DAYS / 2 * world->household.members[household])
            household_lack_nothing(world, household);
        find_supper(&evening, household, &luck);
        food_store_draw(world, household);
        eat(&evening, household, census_members(&households, household));
        spend(&evening, household, &luck);
    }
    census_free(&households);
    vec_free(&queue);
    vec_free(&evening.foods);
    vec_free(&evening.others);
    market_close(evening.market);
}
