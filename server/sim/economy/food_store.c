#include "sim/economy/food_store.h"
#include "sim/economy/economy.h"
#include "sim/economy/rounds.h"

/* A building that is cut off seems this much further away. */
#define CUT_OFF_M 1e6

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

Row food_store_building(const World *world, Row district)
{
    Row best = NO_ROW;
    double best_m = INFINITY;
    FOR_ROWS (row, &world->building) {
        if (building_district(world, row) != district || !building_is_open(world, row))
            continue;
        double way_m = point_distance(building_point(world, row), district_point(world, district)) +
                       CUT_OFF_M * !building_is_served(world, row);
        best = way_m < best_m ? row : best;
        best_m = least(way_m, best_m);
    }
    return best;
}

void food_store_send(World *world, Row store, Row household, Row good, double amount)
{
    double *rations = &world->district.rations[building_district(world, store)];
    amount = least(amount, *rations);
    if (amount <= CRUMB ||
        world->building.region[store] != world->building.region[household_home(world, household)])
        return;
    amount_add(rations, -amount);
    parcel_order(world, household,
                 (Parcel){CARGO_RATIONS, good, store, 0, amount, world_ration_cents(world)});
}

void food_stores_spoil(World *world)
{
    FOR_ROWS (row, &world->district)
        world->district.rations[row] *= 1 - world->rules->food_store.spoils_per_day;
}
