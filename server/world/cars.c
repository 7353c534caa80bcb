#include "world/cars.h"

static void count_place(World *world, Row car, int change)
{
    Parking parking = car_parking(world, car);
    if (world->car.state[car] != CAR_DRIVEN)
        map_set(&world->parked, parking_key(parking),
                (uint32_t)((int64_t)parking_taken(world, parking) + change));
}

/* Where its household's list has it, or would. The list is in order, so that it loads alike. */
static Id *place_in_list(World *world, Row car)
{
    Id *at = &world->household.first_car[row_of(world, household, world->car.household[car])];
    while (*at > world->car.rows.id[car])
        at = &world->car.next[row_of(world, car, *at)];
    return at;
}

static void enlist(World *world, Row car)
{
    if (!world->car.household[car])
        return;
    Id *at = place_in_list(world, car);
    world->car.next[car] = *at;
    *at = world->car.rows.id[car];
}

static void delist(World *world, Row car)
{
    if (world->car.household[car])
        *place_in_list(world, car) = world->car.next[car];
}

void cars_open(World *world)
{
    FOR_ROWS (row, &world->car_park)
        car_park_lay(world, row);
    FOR_ROWS (row, &world->car) {
        enlist(world, row);
        count_place(world, row, 1);
    }
}

Row car_add(World *world, Row household, Parking parking)
{
    Row row = table_add(&world->car.rows);
    world->car.parking[row] = (uint8_t)parking.kind;
    world->car.place[row] = parking.id;
    count_place(world, row, 1);
    if (household != NO_ROW)
        car_give(world, row, household);
    return row;
}

void car_remove(World *world, Row car)
{
    delist(world, car);
    count_place(world, car, -1);
    table_remove(&world->car.rows, car);
}

void car_give(World *world, Row car, Row household)
{
    delist(world, car);
    world->car.household[car] = world->household.rows.id[household];
    enlist(world, car);
}

void car_set(World *world, Row car, CarState state, Parking parking)
{
    count_place(world, car, -1);
    world->car.state[car] = (uint8_t)state;
    world->car.parking[car] = (uint8_t)parking.kind;
    world->car.place[car] = parking.id;
    count_place(world, car, 1);
}

uint32_t household_cars(const World *world, Row household)
{
    uint32_t count = 0;
    FOR_CARS(car, world, household)
    count++;
    return count;
}

Row car_out_with(const World *world, Row person)
{
    FOR_CARS(car, world, person_household(world, person))
    {
        if (world->car.driver[car] == world->person.rows.id[person])
            return car;
    }
    return NO_ROW;
}

Row car_at_home(const World *world, Row household)
{
    FOR_CARS(car, world, household)
    {
        if (!world->car.driver[car])
            return car;
    }
    return NO_ROW;
}
