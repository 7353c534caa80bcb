/* server/sim/travel/driving.h
 *
 * The legs of a journey by one's own car or bicycle. All that takes a const World only reads it,
 * and may run side by side.
 */
#pragma once
#include "sim/traffic/router.h"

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
    double seconds, metres; /* As it seems to them, parking aside. */
} DrivePlan;

/* The way between two buildings, if it takes under `limit_s`, which may be INFINITY. It replaces
 * what the plan held; the caller frees its legs. */
bool driving_plan(Router *router, const World *world, Row person, VehicleKind kind, Row from,
                  Row to, double limit_s, DrivePlan *plan);
/* For a plan from where they are. Their `traveller` row and their `mode` have been set. */
void driving_begin(World *world, Row person, VehicleKind kind, Id destination,
                   const DrivePlan *plan);
