/* server/sim/travel/journey.h
 *
 * A journey from door to door: setting out, going from one leg to the next, and arriving.
 */
#pragma once
#include "sim/traffic/traffic.h"
#include "sim/travel/choice.h"

typedef struct {
    /* A person bound for a building, or with NO_ROW, a load or a trip between two nodes. */
    Row person;
    Id destination, shipment;
    int64_t from_node, to_node;
    VehicleKind kind; /* Of a load or a trip. */
    Purpose purpose;

    /* The rest is of a person. */
    float from_beyond_m, beyond_m; /* Past the gateway that they leave, or are bound for. */
    uint16_t stay_min;             /* On the town's clock. */
    /* Others in the same building who go to the same one. They may be of any activity. */
    uint8_t companion_count;
    Companion companions[COMPANIONS_MAX];
    /* For one who leaves home: the stops after this, before they are back. */
    uint8_t later_count;
    TourStop later[TOUR_STOPS_MAX - 1];

    Way way; /* Filled by journeys_begin. */
} Journey;

typedef VEC(Journey) Journeys;

/* Starts those for which there is a way, and leaves the rest in the list. A companion for whom
 * there is none gets an entry of their own. */
void journeys_begin(Traffic *traffic, World *world, Journeys *journeys, Tally *tally);
/* For someone whose until_tick has come while they walk, wait or are a passenger. False if they are
 * at the door of their `place`; otherwise they have begun another leg. */
bool journey_goes_on(Router *router, World *world, Row person);
/* For someone who is at the door of their `place`. It records their journey, if they were on one,
 * and wakes their passengers in the next tick. Returns how many ticks the part beyond the map
 * takes. */
int64_t journey_end(World *world, Row person);
/* Ends it unrecorded, before they die or are taken elsewhere. Their passengers walk on. */
void journey_forget(World *world, Row person);
