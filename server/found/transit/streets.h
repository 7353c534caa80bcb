/* server/found/transit/streets.h
 *
 * The roads that a bus or a tram may drive, as the matching sees them. They must not change while
 * this is open.
 */
#pragma once
#include "world/course.h"

typedef struct {
    RoadSpot on;
    Leg leg;
    Pose pose;
    double dislike_m; /* Counts as so much further from where it is wanted. */
} StreetSpot;

typedef VEC(StreetSpot) StreetSpots;

typedef struct {
    const World *world;
    VehicleKind kind;
    StreetSpots entries, exits; /* Dead ends, by which a line may come onto the map and leave it. */
    VEC(Leg) legs;              /* The roads of the last way that was found. */
    IdList links;

    /* A search back from one road, which goes on from where it stopped while the goal is the same.
     */
    uint32_t goal;
    struct Approach *approaches; /* By road. */
    IdList touched;
    Heap frontier;
} Streets;

/* For a settled world. */
Streets streets_open(const World *world, VehicleKind kind);
void streets_close(Streets *streets);

/* Appends the nearest spot of each road within a distance. */
void streets_find_spots(Streets *streets, Point at, double within_m, StreetSpots *spots);
/* The length of the shortest way, preferring main roads, or INFINITY. It need not find one that is
 * over the limit. Many questions in a row about one goal cost little more than one. */
double streets_find_way(Streets *streets, RoadSpot from, RoadSpot to, double limit_m);
/* So far on along its road, or back, but no further than the road goes. */
StreetSpot streets_move(const Streets *streets, StreetSpot spot, double by_m);
