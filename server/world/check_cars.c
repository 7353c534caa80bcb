/* The invariants of cars and their drivers. */
#include "world/cars.h"
#include "world/check.h"

static bool is_at_the_wheel(const World *world, Row person)
{
    return world->person.activity[person] == ACTIVITY_DRIVING &&
           world->vehicle.kind[row_of(world, vehicle, world->person.vehicle[person])] ==
               VEHICLE_CAR;
}

static const char *car_fault(const World *world, Row row, Map *drivers)
{
    const CarTable *car = &world->car;
    Row driver = find_of(world, person, car->driver[row]);
    if (driver == NO_ROW)
        return car->state[row] == CAR_PARKED ? NULL : "is in use, but has no driver";
    if (world->person.household[driver] != car->household[row])
        return "its driver is not of its household";
    if (!map_add(drivers, car->driver[row]))
        return "its driver has another car out";
    if (car_is_moving(world, row))
        return is_at_the_wheel(world, driver)
                   ? NULL
                   : "is on the road, but its driver is not at the wheel";
    return is_at_the_wheel(world, driver) ? "is in two places: parked, and on the road" : NULL;
}

static const char *driver_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    Row driver = find_of(world, person, world->vehicle.person[row]);
    if (driver == NO_ROW || world->vehicle.kind[row] != VEHICLE_CAR)
        return NULL;
    if (world->person.age[driver] < world->rules->cars.from_years)
        return "has a child at the wheel";
    if (!world->person.licence[driver])
        return "its driver has no licence";
    return car_out_with(world, driver) == NO_ROW
               ? "is no car of its driver's household, or is one that is somewhere else too"
               : NULL;
}

static const char *car_park_fault(const World *world, Row row, Map *areas)
{
    Row area = find_of(world, area, world->car_park.area[row]);
    return area == NO_ROW || (world->area.kind[area] == AREA_CAR_PARK &&
                              map_add(areas, world->area.rows.id[area]))
               ? NULL
               : "its area is not a car park's, or is another's too";
}

bool world_check_cars(const World *world, Error *error)
{
    return check_rows(world, &world->vehicle.rows, driver_fault, error) &&
           check_rows(world, &world->car.rows, car_fault, error) &&
           check_rows(world, &world->car_park.rows, car_park_fault, error);
}
