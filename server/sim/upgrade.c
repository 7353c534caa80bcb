#include "sim/upgrade.h"
#include "sim/economy/finance.h"
#include "sim/economy/planning.h"
#include "sim/economy/port.h"
#include "sim/economy/rounds.h"
#include "sim/economy/shopping.h"
#include "sim/economy/upkeep.h"
#include "sim/land/first_owners.h"
#include "sim/land/great_works.h"
#include "sim/land/parking_survey.h"
#include "sim/life/car_ownership.h"
#include "sim/life/plans/planning.h"
#include "sim/life/staffing.h"
#include "sim/life/strangers.h"
#include "sim/people/person.h"
#include "sim/seasons.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/walking.h"
#include "world/cars.h"

static void upgrade_learning(World *world)
{
    FOR_ROWS (row, &world->person)
        stranger_attain(world, row);
    vocations_survey(world);
    curricula_choose(world);
    curricula_staff(world);
    pay_find_wage_level(world);
}

/* An adult who is at the wheel has that car. A child, whom nobody was driving, walks on. */
static void upgrade_cars(World *world)
{
    lanes_occupy(world);
    FOR_ROWS (row, &world->vehicle) {
        Row person = find_of(world, person, world->vehicle.person[row]);
        if (person == NO_ROW || world->vehicle.kind[row] != VEHICLE_CAR ||
            car_out_with(world, person) != NO_ROW)
            continue;
        Id place = world->person.place[person];
        if (world->person.age[person] < world->rules->cars.from_years) {
            walking_go_straight(world, person, vehicle_point(world, row), place);
            vehicle_remove(world, row);
            continue;
        }
        Parking door = {PARKING_OWN_LAND, place};
        Row car = car_add(world, person_household(world, person), door);
        world->car.driver[car] = world->person.rows.id[person];
        car_set(world, car, CAR_DRIVEN, door);
        world->person.licence[person] = true;
        world->person.mode[person] = MODE_CAR;
    }
    parking_survey(world);
    vehicles_found(world);
}

/* Those who were counting on buying it at midnight have it sent from the port. */
static void upgrade_suppers(World *world)
{
    if (port_building(world) == NO_ROW || world->parcel.rows.count)
        return;
    FOR_ROWS (row, &world->household) {
        Luck luck = household_luck(world, row, "supper");
        Row good = food_draw(world, &luck), home = household_home(world, row);
        if (good != NO_ROW && household_lacks_supper(world, row))
            parcel_order(world, row,
                         (Parcel){CARGO_PARCELS, good, port_choose(world, home, &luck), 0,
                                  world->household.members[row] - world->household.pantry[row],
                                  port_price_cents(world, good)});
    }
    rounds_plan(world);
}

void sim_upgrade(World *world)
{
    upgrade_learning(world);
    goods_count_makers(world);
    finance_begin(world);
    firms_appraise(world);
    property_found(world);
    upgrade_cars(world);
    upkeep_survey(world);
    season_upgrade(world);
    great_works_count_skilled(world);
    upgrade_suppers(world);
    plans_upgrade(world);
}
