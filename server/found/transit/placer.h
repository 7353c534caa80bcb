/* server/found/transit/placer.h
 *
 * Puts patterns on a town's map, whether they come from a feed or from the map itself.
 */
#pragma once
#include "found/transit/match.h"
#include "found/transit/streets.h"
#include "sim/transit/lines.h"

typedef struct {
    Id stop;
    Guideway guideway;
} EdgeStop;

typedef struct {
    World *world;
    Streets buses, trams;
    VEC(EdgeStop) edges;
} Placer;

typedef VEC(NewCall) NewCalls;

/* For a settled world. */
Placer placer_open(World *world);
void placer_close(Placer *placer);

/* A tram keeps to the street if that has rails to all its stops. `names` are those of the stops. */
Match placer_match(Placer *placer, TransitMode mode, const Pattern *pattern,
                   const char *const *names);
/* The call of a halt, without its times. It borrows the halt's way. `stop` is 0 at the edge, where
 * lines that cross together share a stop. */
NewCall placer_call(Placer *placer, const Match *match, const MatchedHalt *halt, Id stop);
