/* server/lab/study/travel_sums.h
 *
 * What is travelled in a town that runs ahead, added up hour by hour.
 */
#pragma once
#include "lab/study/groups.h"

typedef struct {
    double journeys[MODES]; /* Residents'. */
    double vehicle_m, travelled_s, co2_g;
    double cost_min[GROUPS]; /* Time, and money as the time that drivers would give for it. */
} TravelTotals;

typedef struct {
    const Groups *groups; /* Borrowed. */
    TravelTotals totals;
    double *volumes; /* Both ways, by the row of each link in the groups' town. */
} TravelSums;

TravelSums travel_sums_new(const Groups *groups);
void travel_sums_free(TravelSums *sums);
/* The watcher of a Future. */
void travel_sums_add_hour(void *context, const World *world);
