#include "sim/economy/motoring.h"
#include "sim/economy/economy.h"
#include "sim/economy/port.h"
#include "sim/economy/savings.h"
#include "world/cars.h"

static Account dealer(const World *world, Row household)
{
    return world->rules->port.open
               ? OUTSIDE
               : TREASURY(building_district(world, household_home(world, household)));
}

static void note_trade(World *world, int64_t cents)
{
    if (world->rules->port.open && economy_of(world)->note_trade)
        economy_of(world)->note_trade(world, cents);
}

static double price_cents(const World *world, double years)
{
    return years * per_year(world, world->world.wage_cents[0]);
}

bool vehicle_buy(World *world, Row person, double price_years)
{
    double price = price_cents(world, price_years), means = savings_spare_cents(world, person);
    if (world->rules->port.open)
        means = least(means, economy_of(world)->import_limit_cents(world));
    if (means < price * world->rules->cars.resale_share)
        return false;
    int64_t cents = whole_cents(least(price, means));
    savings_draw(world, person, dealer(world, person_household(world, person)), cents, MONEY_CARS);
    note_trade(world, -cents);
    return true;
}

void car_sell(World *world, Row car)
{
    const CarsRules *rules = &world->rules->cars;
    Row household = row_of(world, household, world->car.household[car]);
    int64_t cents = whole_cents(price_cents(world, rules->price_years) * rules->resale_share);
    pay(world, dealer(world, household), PURSE(household), cents, MONEY_CARS);
    note_trade(world, cents);
    car_remove(world, car);
}

void charges_collect(World *world)
{
    FOR_EACH (charge, &world->charges) {
        Row household = find_of(world, household, charge->household);
        if (charge->household && household == NO_ROW)
            continue;
        Account payer = charge->household ? PURSE(household) : OUTSIDE;
        pay(world, payer, TREASURY(charge->district),
            whole_cents(least(charge->cents, funds(world, payer))), charge->category);
    }
    world->charges.count = 0;
}
