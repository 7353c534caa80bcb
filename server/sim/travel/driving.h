/* server/sim/travel/driving.h
 *
 * The legs of a journey by one's own car or bicycle: the walk to the car, the drive, perhaps a
 * further one if the place has been taken meanwhile, and the walk to the door. All that takes a
 * const World only reads it, and may run side by side.
 */
#pragma once
#include "sim/traffic/router.h"
#include "world/parking.h"

/* Whether they may take one from where they are: from home, a free one of their household's. */
bool driving_has(const World *world, Row person, VehicleKind kind);

/* What a driver expects of leaving their vehicle at a building for so long, and fetching it again.
 */
typedef struct {
    double walk_s, search_s, cents;
} ParkingOutlook;

ParkingOutlook driving_outlook(const World *world, Row person, VehicleKind kind, Row building,
                               uint32_t stay_min);
/* What it costs to go so far. */
double driving_cents(const World *world, VehicleKind kind, double metres);

typedef struct {
    Itinerary itinerary;
    Parking parking;        /* Where a car is bound. */
    double seconds, metres; /* As it seems to them, parking aside. */
} DrivePlan;

/* The way between two buildings, if it takes under `limit_s`, which may be INFINITY. It replaces
 * what the plan held; the caller frees its legs. */
bool driving_plan(Router *router, const World *world, Row person, VehicleKind kind, Row from,
                  Row to, uint32_t stay_min, double limit_s, DrivePlan *plan);
/* For a plan from where they are. Their `traveller` row and their `mode` have been set. */
void driving_begin(Router *router, World *world, Row person, VehicleKind kind, Id destination,
                   const DrivePlan *plan);
/* For someone whose walk has ended. True if it was to their car, and they have begun another leg.
 */
bool driving_goes_on(Router *router, World *world, Row person);

typedef enum {
    DRIVE_AT_DOOR,
    DRIVE_WALKS_ON, /* The driver has got out, and set off for the door. */
    DRIVE_GOES_ON,  /* It found no room, and has a new route. */
} DriveEnd;

/* For a person's vehicle at the end of its route. Unless it goes on, the caller removes it. */
DriveEnd driving_arrive(Router *router, World *world, Row vehicle);
/* For someone whose journey is over, wherever they are. At home, they leave the car to the others.
 */
void driving_end(World *world, Row person);
