/* server/world/parking.h
 *
 * Where a car can stand: on a building's own land, along a link, or in a car park. Each has so many
 * places and a fee. One that has gone has neither, and its cars are as good as at the door.
 */
#pragma once
#include "world/course.h"
#include "world/society.h"

typedef struct {
    ParkingKind kind;
    Id id; /* Of the building, the link or the car park. */
} Parking;

static inline Parking own_land(const World *world, Row building)
{
    return (Parking){PARKING_OWN_LAND, world->building.rows.id[building]};
}

static inline uint64_t parking_key(Parking parking)
{
    return map_key(parking.kind, parking.id);
}

/* It may be more than its places, where those have become fewer or there was no room anywhere. */
static inline uint32_t parking_taken(const World *world, Parking parking)
{
    return map_get(&world->parked, parking_key(parking));
}

TableId parking_table(ParkingKind kind);
uint32_t parking_places(const World *world, Parking parking);
uint32_t kerb_places(const World *world, Row link);
/* Those that it would have without a ban. */
uint32_t kerb_room(const World *world, Row link);

/* A fee for an hour, and who takes it. A car park with none of its own has its street's, and a
 * street its district's. So has any building's own land but a home's. */
typedef struct {
    uint32_t cents;
    Row district;
    enum {
        FEE_OF_MAP,
        FEE_OF_DISTRICT,
        FEE_OF_STREET,
        FEE_OF_CAR_PARK,
    } source;
} ParkingFee;

ParkingFee parking_fee(const World *world, Parking parking);

static inline uint16_t mapped_fee_cents(const World *world)
{
    return (uint16_t)(100 * world->rules->parking.mapped_fee + 0.5);
}

/* Where a car stands for someone at a building. Along a link, that is as near as can be. */
Point parking_point(const World *world, Parking parking, Row building);
/* Where it joins the road. The link is NO_ROW if that is at the building's own door. */
LinkSpot parking_entrance(const World *world, Parking parking, Row building);

static inline Point car_park_point(const World *world, Row car_park)
{
    return (Point){world->car_park.x_m[car_park], world->car_park.y_m[car_park]};
}

/* With no outline it covers no ground. */
Row car_park_add(World *world, Point centre, Points outline, uint32_t places);
/* Indexes a row that has been filled in. */
void car_park_lay(World *world, Row car_park);
/* With its area. */
void car_park_remove(World *world, Row car_park);
/* The nearest link that cars can come and go by, or NO_ROW. Needs a settled world. */
Row car_park_street(const World *world, Point centre);
/* Its name, or else such as "Car park on Mill Lane". The caller frees it. */
char *car_park_title(const World *world, Row car_park);
