/* server/found/transit/match.h
 *
 * What there is of a pattern on the map. A line that leaves the map and comes back has several
 * *passages*, each of which becomes a course.
 */
#pragma once
#include "found/transit/waypoints.h"
#include "schema/tables.h"

typedef struct {
    uint32_t stop;  /* A position in the pattern, or NO_STOP where it crosses the map's edge. */
    double along_m; /* As a waypoint's. */
    Point at;
    Leg link;       /* On the street, */
    float offset_m; /* and along its road. */

    /* To the next halt. The time is what a timetable would allow. */
    VEC(Leg) route;
    PointList path; /* Over the water. */
    double onward_m, onward_s;
} MatchedHalt;

typedef VEC(MatchedHalt) Passage;

typedef enum {
    STOP_SERVED,
    STOP_BEYOND,
    STOP_WITHOUT_WAY, /* On the map, but with nothing to run on beside it. */
    STOP_OUT_OF_THE_WAY,
} StopFate;

typedef struct {
    Guideway guideway;
    VEC(Passage) passages; /* Each of two halts or more. */
    VEC(double) along_m;   /* By stop. */
    VEC(uint8_t) fates;    /* Likewise. */
} Match;

/* With no passages, and every stop beyond the map. */
Match match_begin(Guideway guideway, const Waypoints *points);
/* Takes the passage over, and keeps it if it is worth running. */
void match_add_passage(Match *match, Passage passage);
size_t match_count(const Match *match, StopFate fate);
void passage_free(Passage *passage);
void match_free(Match *match);
