/* server/world/cars.h
 *
 * Cars, by household, and the places that they take up. Each is at home or out with one of its
 * household, and is parked or else is that driver's vehicle.
 */
#pragma once
#include "world/parking.h"

/* Visits a household's cars, the newest first. */
#define FOR_CARS(each, world, household_row)                                                       \
    for (Row each = find_of(world, car, (world)->household.first_car[household_row]);              \
         each != NO_ROW; each = find_of(world, car, (world)->car.next[each]))

/* Fills the indexes of loaded tables. */
void cars_open(World *world);

/* Parked there. An outsider's has the household NO_ROW. */
Row car_add(World *world, Row household, Parking parking);
void car_remove(World *world, Row car);
void car_give(World *world, Row car, Row household);
/* It takes up that place, unless it is only being driven towards it. */
void car_set(World *world, Row car, CarState state, Parking parking);

uint32_t household_cars(const World *world, Row household);
/* One that nobody has out, or NO_ROW. */
Row car_at_home(const World *world, Row household);
/* The car that a person has out, or NO_ROW. */
Row car_out_with(const World *world, Row person);

static inline Parking car_parking(const World *world, Row car)
{
    return (Parking){world->car.parking[car], world->car.place[car]};
}

static inline bool car_is_moving(const World *world, Row car)
{
    return world->car.state[car] == CAR_DRIVEN || world->car.state[car] == CAR_PARKING;
}

static inline bool may_drive(const World *world, Row person)
{
    return world->person.licence[person] &&
           world->person.age[person] >= world->rules->cars.from_years;
}
