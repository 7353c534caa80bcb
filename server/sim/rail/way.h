/* server/sim/rail/way.h
 *
 * The way that a train takes through a list of stops. A stop is a point, and is served by whichever
 * track within PLATFORM_REACH_M suits the whole way best. A train turns back only at a stop. This
 * only reads a settled world.
 */
#pragma once
#include "world/tracks.h"

typedef struct {
    VEC(Leg) legs;   /* Track ids. It runs on past its first and last stops, to hold the train. */
    PointList stops; /* Each moved onto its track. */
} RailWay;

/* For two stops or more. With a `heading`, the first is where a train stands, and it cannot turn
 * there. The error names the stop, counted from 1. Free the way in either case. */
bool rail_way_find(const World *world, TrainKind kind, Points stops, const Point *heading,
                   RailWay *way, Error *error);
void rail_way_free(RailWay *way);
