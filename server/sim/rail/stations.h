/* server/sim/rail/stations.h
 *
 * How well each station is served, and what that makes it worth to the land around it.
 */
#pragma once
#include "world/tracks.h"

/* As the crow flies. */
#define STATION_WALK_M 500.0

/* For the station at this stop, if there is one. */
void station_count_call(World *world, Point stop);
/* In each tick. At midnight it turns the day's calls into a rate. */
void stations_keep_time(World *world);
/* In the units of sim/land/value.c. */
double station_worth(const World *world, Row station);
/* Whether one at which trains call is a short walk from a point. */
bool station_is_at_hand(const World *world, Point point);
