/* server/sim/travel/parking.h
 *
 * Finding a place for a car, and what is owed for it. A driver takes the building's own land, or
 * else the nearest kerb or car park with room, unless one further off is enough cheaper.
 */
#pragma once
#include "world/cars.h"

/* Streets are this much longer than the straight line. */
#define STREET_WINDING 1.3

typedef struct {
    Parking parking;
    double walk_m; /* As the crow flies. */
    double cents;
    bool overfull; /* There is no room in reach, so it is squeezed in at the door. */
} ParkingChoice;

/* For a stay of so long on the town's clock. These only read the world, which must be settled. */
ParkingChoice parking_find(const World *world, Row building, double stay_min);
ParkingChoice parking_find_at_home(const World *world, Row home);
/* What that place would be to someone at the building. */
ParkingChoice parking_weigh(const World *world, Parking parking, Row building, double stay_min);
/* How long a driver expects to look for it. */
double parking_search_s(const World *world, const ParkingChoice *choice);
/* The walk between it and the door, one way. */
double parking_walk_s(const World *world, const ParkingChoice *choice);
/* How far from a door anyone leaves a car. */
double parking_furthest_m(const World *world);

static inline double parking_resident_min(const World *world)
{
    return 60 * world->rules->parking.resident_hours;
}

/* Notes the fee for a car that has just been parked, and returns it. Only for systems. */
uint32_t parking_charge(World *world, Row car, double stay_min);

/* Parks an outsider's car for a building, and returns its id. Only for systems. */
Id parking_take(World *world, Row building, uint32_t stay_min);
/* Passes over an id that is no such car's. */
void parking_free(World *world, Id id);
/* Moves the residents' cars that stand in a place which has gone. */
void parking_clear(World *world, Parking gone);
