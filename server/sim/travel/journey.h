/* server/sim/travel/journey.h
 *
 * Setting out. A person takes whichever of walking, cycling, driving and the bus
 * they expect to be quickest, by the times that the town has been seeing and by their own taste.
 */
#pragma once
#include "sim/traffic/traffic.h"
#include "sim/travel/passengers.h"
#include "sim/travel/walk_course.h"

typedef enum {
    WAY_NONE,
    WAY_ON_FOOT,
    WAY_BY_VEHICLE,
    WAY_BY_BUS,
} Way;

typedef struct {
    /* A person bound for a building, or with NO_ROW, a load or a trip between two nodes. */
    Row person;
    Id destination, shipment;
    int64_t from_node, to_node;

    Way way;
    VehicleKind kind;
    Itinerary itinerary;
    WalkPlan walk; /* All the way, or to the bus. */
    RidePlan ride;
} Journey;

typedef VEC(Journey) Journeys;

/* Starts those for which there is a way, and leaves the rest in the list. */
void journeys_begin(Traffic *traffic, World *world, Journeys *journeys, Tally *tally);
