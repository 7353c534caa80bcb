/* server/sim/travel/buses.h
 *
 * Bus lines. A bus pulls in at each stop, where its doors go from closed through opening, open and
 * closing; then it pulls out for the next stop that it can reach.
 */
#pragma once
#include "sim/traffic/router.h"

/* Whether buses can drive from each point to the next, and from the last to the first. Gives the
 * time round, and for a refusal, the stop at fault. */
bool bus_line_check(const World *world, Points stops, double *loop_s, Error *error);
/* For stops that have passed that check. Its buses start spread along it. */
void bus_line_open(World *world, const char *name, Points stops, int buses);
/* Its passengers go on by foot. */
void bus_line_close(World *world, Id line);

/* A stop that buses can no longer get to. Stops are numbered from 1 along their line. */
typedef struct {
    size_t from, to; /* `from` is 0 if the stop has lost its road. */
    Point at;
} BusCut;

typedef VEC(BusCut) BusCuts;

void bus_line_find_cuts(const World *world, Id line, BusCuts *cuts);
/* The line of a stop; 0 for the stop 0. */
Id bus_stop_line(const World *world, Id stop);

/* Moves the doors of those at a stop, and replaces any that were lost. */
void buses_serve(Router *router, World *world);
/* For a bus that has reached its stop and left its lane. */
void bus_halt(World *world, Row bus);
/* Puts a bus's passengers out at a point, before it is removed. Its line replaces it. */
void bus_unload(Router *router, World *world, Row bus, Point at);
