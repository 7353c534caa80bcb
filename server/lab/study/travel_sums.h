/* server/lab/study/travel_sums.h
 *
 * What is travelled in a town that runs ahead, added up hour by hour.
 */
#pragma once
#include "lab/study/journey_costs.h"

typedef struct {
    double journeys[MODES], travelled_s; /* Residents'. */
    double other_journeys, others_s;     /* Outsiders' and freight's. */
    double vehicle_m, co2_g;
} TravelTotals;

typedef struct {
    const World *town; /* Where it began; borrowed. */
    TravelTotals totals;
    JourneyCosts costs;
    double *volumes; /* Both ways, by the row of each link in that town. */
} TravelSums;

TravelSums travel_sums_new(const World *town);
void travel_sums_free(TravelSums *sums);
/* The watcher of a Future. */
void travel_sums_add_hour(void *context, const World *world);
