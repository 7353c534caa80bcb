/* server/found/transit/waypoints.h
 *
 * The points that a line should pass, in order: its stops, and between them points of its shape.
 */
#pragma once
#include "found/import/pattern.h"
#include <stdint.h>

#define NO_STOP UINT32_MAX
/* How far a stop may be from the shape or the street that serves it. */
#define STOP_FROM_WAY_M 100.0

typedef struct {
    Point at;
    Point heading;  /* Of the shape there, or 0,0. */
    double along_m; /* By the shape, or else from stop to stop as the crow flies. */
    uint32_t stop;  /* A position in the pattern, or NO_STOP. */
    bool beyond;    /* Known to be off the map. */
} Waypoint;

typedef struct {
    Waypoint *items;
    size_t count, capacity;
    bool shaped; /* False also where the shape does not pass the stops, and was ignored. */
} Waypoints;

/* Outside the box there are only stops, and a point for each time that the shape leaves it. Free
 * them with vec_free. */
Waypoints waypoints_of(const Pattern *pattern, Box map);
