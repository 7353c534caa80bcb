#include "sim/life/car_ownership.h"
#include "base/maths.h"
#include "sim/economy/economy.h"
#include "sim/economy/market.h"
#include "sim/economy/motoring.h"
#include "sim/people/person.h"
#include "sim/travel/parking.h"
#include "world/beyond.h"

/* An hour of travel is worth half an hour's pay. */
#define HOUR_IN_WAGES (0.5 * USUAL_EFFICIENCY / 8)
/* An adult's usual income, pensions and support included, in going wages. */
#define USUAL_INCOME 0.55
/* What a car saves for each kilometre to work, there and back, over a bicycle or a bus. */
#define COMMUTE_HOURS_PER_KM 0.1
/* Each further car adds this share of the everyday use of the one before. */
#define FURTHER_USE 0.6
/* A household lets worth and cost differ by this share before it takes the trouble to act. */
#define INERTIA 0.2
/* Where a household has no car, so many times as many would cycle. */
#define CARLESS_CYCLING 1.25

enum {
    CYCLING_FROM_YEARS = 7,
    CYCLING_UNTIL_YEARS = 80,
    GIVING_UP_YEARS = 10,
};

static Luck lifelong_luck(const World *world, Row person, const char *purpose)
{
    return luck_for(world_seed(world), purpose, (uint64_t)world->person.luck[person], 0);
}

static bool would_hold_licence(const World *world, Row person)
{
    const CarsRules *rules = &world->rules->cars;
    Luck luck = lifelong_luck(world, person, "licence");
    int age = world->person.age[person];
    int until = rules->until_years - (int)luck_below(&luck, GIVING_UP_YEARS);
    /* A job out of town was taken for the car. */
    return age >= rules->from_years && age < until &&
           (luck_chance(&luck, rules->licence_share) || world->person.gateway[person]);
}

static bool would_cycle(const World *world, Row person, bool carless)
{
    Luck luck = lifelong_luck(world, person, "bicycle");
    int age = world->person.age[person];
    return age >= CYCLING_FROM_YEARS && age < CYCLING_UNTIL_YEARS &&
           luck_chance(&luck,
                       world->rules->travel.bicycle_owners * (carless ? CARLESS_CYCLING : 1));
}

static double commute_km(const World *world, Row person)
{
    JobBeyond beyond = job_beyond(world, person);
    Row company = find_of(world, company, world->person.company[person]);
    Row work = company == NO_ROW ? find_of(world, building, beyond.building)
                                 : company_building(world, company);
    if (work == NO_ROW)
        return 0;
    Point home = building_point(world, person_home(world, person));
    return (point_distance(home, building_point(world, work)) + beyond.beyond_m) / 1000;
}

/* Those who have had none yet, as newcomers, expect the usual. */
static double household_means(const World *world, Members members)
{
    double cents = 0, adults = 0;
    FOR_EACH (member, &members) {
        adults += is_adult(world, *member);
        cents += per_day(world, (double)world->person.income_cents[*member]);
    }
    return cents <= 0 || !economy_of(world)->has_accounts
               ? 1
               : cents / most(adults, 1) / (USUAL_INCOME * world->world.wage_cents[0]);
}

/* The driver with so many before them by the length of their way to work, or NO_ROW. */
static Row driver_ranked(const World *world, Members members, uint32_t position)
{
    FOR_EACH (member, &members) {
        if (!may_drive(world, *member))
            continue;
        double own_km = commute_km(world, *member);
        uint32_t before = 0;
        FOR_EACH (other, &members) {
            if (other == member || !may_drive(world, *other))
                continue;
            double km = commute_km(world, *other);
            before += km > own_km || (km == own_km && other < member);
        }
        if (before == position)
            return *member;
    }
    return NO_ROW;
}

/* Where that car stands, or would. */
static ParkingChoice home_parking(const World *world, Row household, uint32_t position)
{
    Row home = household_home(world, household);
    FOR_CARS(car, world, household)
    {
        if (!world->car.driver[car] && position-- == 0)
            return parking_weigh(world, car_parking(world, car), home, parking_resident_min(world));
    }
    return parking_find_at_home(world, home);
}

CarValue car_value(const World *world, Row household, Members members, uint32_t position)
{
    const CarsRules *rules = &world->rules->cars;
    double wage = world->world.wage_cents[0];
    CarValue value = {.cost = rules->cost_per_day * wage, .means = household_means(world, members)};
    Row driver = driver_ranked(world, members, position);
    if (driver == NO_ROW)
        return value;
    double hour_cents = HOUR_IN_WAGES * wage * value.means, hours = rules->worth_hours;
    for (uint32_t i = 0; i < position; i++)
        hours *= FURTHER_USE;
    hours *= world->building.car_need[household_home(world, household)] / 100.0;
    Luck luck =
        luck_for(world_seed(world), "motoring", (uint64_t)world->household.luck[household], 0);
    double taste = luck_between(&luck, -1, 1);
    taste += luck_between(&luck, -1, 1);
    value.worth = hour_cents * (hours + COMMUTE_HOURS_PER_KM * commute_km(world, driver)) *
                  maths_exp(rules->taste_spread * taste);
    ParkingChoice parking = home_parking(world, household, position);
    value.parking = parking.cents +
                    hour_cents / 3600 *
                        (parking_search_s(world, &parking) + 2 * parking_walk_s(world, &parking));
    value.cost += value.parking;
    return value;
}

static bool is_worth(const World *world, Row household, Members members, uint32_t position,
                     double times_its_cost)
{
    CarValue value = car_value(world, household, members, position);
    return value.worth > value.cost * times_its_cost;
}

static Row add_at_home(World *world, Row household)
{
    return car_add(world, household,
                   parking_find_at_home(world, household_home(world, household)).parking);
}

/* It gives up its place before it looks for another. */
static void bring_home(World *world, Row car)
{
    Row home = household_home(world, row_of(world, household, world->car.household[car]));
    world->car.driver[car] = 0;
    car_set(world, car, CAR_DRIVEN, own_land(world, home));
    car_set(world, car, CAR_PARKED, parking_find_at_home(world, home).parking);
}

static void equip(World *world, Row household, Members members)
{
    FOR_EACH (member, &members)
        world->person.licence[*member] |= would_hold_licence(world, *member);
    uint32_t cars = household_cars(world, household);
    for (; is_worth(world, household, members, cars, 1); cars++)
        add_at_home(world, household);
    FOR_EACH (member, &members)
        world->person.bicycle[*member] |= would_cycle(world, *member, cars == 0);
}

void vehicles_bring(World *world, Row household, Row first)
{
    Rows members = {0};
    for (Row row = first; row < world->person.rows.end; row++)
        vec_push(&members, row);
    equip(world, household, (Members){members.items, members.count});
    FOR_EACH (member, &members) {
        Row car = car_at_home(world, household);
        if (car == NO_ROW || !may_drive(world, *member))
            continue;
        world->car.driver[car] = world->person.rows.id[*member];
        world->person.mode[*member] = MODE_CAR;
        car_set(world, car, CAR_PARKED, (Parking){PARKING_OWN_LAND, world->person.place[*member]});
    }
    vec_free(&members);
}

void vehicles_found(World *world)
{
    Census households = census_of_households(world, WHOLE);
    FOR_ROWS (row, &world->household)
        equip(world, row, census_members(&households, row));
    census_free(&households);
}

static void review_cars(World *world, Row household, Members members)
{
    uint32_t cars = household_cars(world, household);
    bool hard_up = world->household.arrears_cents[household] > 0 ||
                   world->household.reason[household] == REASON_NO_MONEY;
    Row spare = car_at_home(world, household);
    if (spare != NO_ROW && (hard_up || !is_worth(world, household, members, cars - 1, 1 - INERTIA)))
        car_sell(world, spare);
    else if (!hard_up && is_worth(world, household, members, cars, 1 + INERTIA) &&
             vehicle_buy(world, driver_ranked(world, members, cars),
                         world->rules->cars.price_years))
        add_at_home(world, household);
}

static void review_members(World *world, Row household, Members members)
{
    PersonTable *person = &world->person;
    bool carless = !world->household.first_car[household];
    FOR_EACH (member, &members) {
        if (car_out_with(world, *member) == NO_ROW)
            person->licence[*member] = would_hold_licence(world, *member);
        if (!would_cycle(world, *member, carless || person->bicycle[*member]))
            person->bicycle[*member] = false;
        else if (!person->bicycle[*member])
            person->bicycle[*member] =
                vehicle_buy(world, *member, world->rules->cars.bicycle_price_years);
    }
}

void vehicles_review(World *world, Slice slice)
{
    Census households = census_of_households(world, slice);
    double chance = share_per_day(world, world->rules->cars.reviews_per_year);
    FOR_SLICE (row, &world->household, slice) {
        FOR_CARS(car, world, row)
        {
            Row driver = find_of(world, person, world->car.driver[car]);
            if (driver != NO_ROW && world->person.activity[driver] == ACTIVITY_AT_HOME)
                bring_home(world, car);
            if (!world->car.driver[car])
                parking_charge(world, car, parking_resident_min(world));
        }
        Luck luck = household_luck(world, row, "vehicles");
        if (!luck_chance(&luck, chance))
            continue;
        review_members(world, row, census_members(&households, row));
        review_cars(world, row, census_members(&households, row));
    }
    census_free(&households);
}

void cars_follow(World *world, Row person, Row household)
{
    Row old = person_household(world, person), car = car_out_with(world, person);
    if (old == household)
        return;
    if (car != NO_ROW)
        car_give(world, car, household);
    bool last = world->household.members[old] == 1;
    bool takes_one = car == NO_ROW && may_drive(world, person) && household_cars(world, old) > 1;
    for (; (last || takes_one) && (car = car_at_home(world, old)) != NO_ROW; takes_one = false) {
        car_give(world, car, household);
        bring_home(world, car);
    }
}

void cars_park_at_home(World *world, Row household)
{
    FOR_CARS(car, world, household)
    {
        if (!world->car.driver[car])
            bring_home(world, car);
    }
}

void cars_forget_driver(World *world, Row person, Fate fate)
{
    Row household = person_household(world, person), car = car_out_with(world, person);
    if (car != NO_ROW)
        bring_home(world, car);
    while (world->household.members[household] == 1 &&
           (car = car_at_home(world, household)) != NO_ROW) {
        if (fate == FATE_DIED)
            car_sell(world, car);
        else
            car_remove(world, car);
    }
}
