/* server/sim/travel/records.h
 *
 * Writes the `journey` table, and the day's sums of it. No system reads either.
 */
#pragma once
#include "world/world.h"

typedef struct {
    Id person; /* 0 for outsiders and freight. */
    Purpose purpose;
    Mode mode;
    Id origin, destination; /* Buildings, which may have gone; or 0, */
    Point from, to;         /* and these serve for whichever is not there. */
    int64_t depart_tick;
    double distance_m, beyond_m; /* On the map, and beyond it. */
    double beyond_s;             /* How long it goes on past the map's edge. */
    double walked_m; /* Of a drive: the part of distance_m that was to and from the vehicle. */
    int64_t cost_cents;
    uint8_t changes; /* Between vehicles of transit. */
} JourneyRecord;

/* For a journey that ends now. */
void journey_record(World *world, const JourneyRecord *record);
/* What a vehicle gives off in driving so far in such a time. */
double vehicle_co2_g(const World *world, VehicleKind kind, double metres, double seconds);

/* A system, the first of a tick: as an hour begins, it closes the counts of the last. */
void records_turn_hour(World *world);
