#include "sim/economy/food_store.h"
#include "sim/economy/economy.h"

/* The outside's price for a day's food for one. */
static double world_ration_cents(const World *world)
{
    double cents = 0, rations = 0;
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        cents += rules->food * rules->wanted_per_day * world->good.world_price_cents[good];
        rations += rules->food * rules->wanted_per_day;
    }
    return rations > 0 ? cents / rations : 0;
}

double food_store_days(const World *world, Row district)
{
    return world->district.rations[district] / most(world->district.population[district], 1);
}

Cost food_store_cost(const World *world, double rations)
{
    return outlay_cost(world,
                       rations * world_ration_cents(world) * world->rules->food_store.markup);
}

void food_store_fill(World *world, Row district, double rations)
{
    economy_of(world)->spend(world, district, food_store_cost(world, rations), OUTSIDE,
                             MONEY_FOOD_STORE);
    amount_add(&world->district.rations[district], rations);
}

void food_store_draw(World *world, Row household)
{
    Row district = building_district(world, household_home(world, household));
    double *pantry = &world->household.pantry[household];
    double drawn =
        least(world->household.members[household] - *pantry, world->district.rations[district]);
    if (drawn <= CRUMB)
        return;
    amount_add(&world->district.rations[district], -drawn);
    amount_add(pantry, drawn);
    pay(world, PURSE(household), TREASURY(district),
        (int64_t)least(drawn * world_ration_cents(world), funds(world, PURSE(household))),
        MONEY_FOOD_STORE);
}

void food_stores_spoil(World *world)
{
    FOR_ROWS (row, &world->district)
        world->district.rations[row] *= 1 - world->rules->food_store.spoils_per_day;
}
