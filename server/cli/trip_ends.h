/* server/cli/trip_ends.h
 *
 * Finds the nodes at which the trips of a file start and end, from ids or from coordinates.
 */
#pragma once
#include "found/import/projection.h"
#include "sim/traffic/router.h"

/* A point this near a road takes it. One further off takes a gateway, up to the second distance. */
#define TRIP_ROAD_REACH_M 1000.0
#define TRIP_GATEWAY_REACH_M 300000.0

typedef struct {
    const World *world;
    Projection projection;
    Map osm_nodes;
    Map found; /* Nodes by point, kind and use, as the zones of a matrix come again and again. */
} TripEnds;

TripEnds trip_ends_new(const World *world);
void trip_ends_free(TripEnds *ends);

/* An OpenStreetMap id or, in a town that has none, its own. `text` may be changed. */
bool trip_end_at_node(const TripEnds *ends, const char *column, char *text, Id *node, Error *error);

typedef struct {
    Point at; /* Or longitude and latitude. */
    bool in_degrees;
    VehicleKind kind;
    PlaceUse use;
} TripEnd;

/* The nearer end of the nearest road that joins the main network in the direction needed. */
bool trip_end_at_point(TripEnds *ends, TripEnd end, Id *node, Error *error);
