/* server/sim/travel/road_users.h
 *
 * Who has lately driven a link: a select-link analysis of the last 24 hours' rows of `drive`, or of
 * as many of them as a game keeps. It reads history, so it is not for systems.
 */
#pragma once
#include "world/records.h"

typedef struct {
    Row *items; /* Of `drive`, the newest first; one for each time that it was passed. */
    size_t count, capacity;
    Row first; /* The oldest row that was looked at. */
} RoadUsers;

/* The caller frees it. */
RoadUsers road_users(const World *world, Id link);
/* Sets, by link row, the percentage of those vehicles that also drove there, where any did. */
void road_users_spread(const World *world, Id link, double *percents);
