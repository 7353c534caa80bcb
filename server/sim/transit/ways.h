/* server/sim/transit/ways.h
 *
 * The way from call to call, and how long it takes. It only reads a settled world.
 */
#pragma once
#include "sim/traffic/router.h"
#include "sim/transit/lines.h"

/* The way of a street course's vehicle from a place to its halt at a call. That is the route which
 * the call before has, while it can be driven, and otherwise the quickest. `before` may be NO_ROW.
 */
bool call_find_way(Router *router, const World *world, Row before, Row call, const Place *from,
                   Itinerary *way);
/* A ferry's way from a call to the next. `ends` is room for a straight one. */
Points call_ferry_path(const World *world, Row call, Point ends[2]);
/* What a timetable allows a bus or tram for a way, from leaving one stop to reaching the next. */
double way_planned_s(const World *world, VehicleKind kind, const Itinerary *way);
/* And for a halt. */
double halt_planned_s(const World *world);

/* The calls of a course that is being drawn, but for their stops. It owns their routes. */
typedef VEC(NewCall) CourseDraft;

/* Picks the side of the street at each of two or more points, the ways between them, and running
 * times. A loop ends with its first point again. A ferry that has no way over water gets no path. A
 * refusal numbers the stop at fault. Free the draft in either case. */
bool course_draft(const World *world, TransitMode mode, Guideway guideway, Points stops,
                  CourseDraft *draft, Error *error);
/* Where a stretch joins the rest of a street course: the links that it must halt on at its ends, or
 * 0; and how many stops come before it. */
typedef struct {
    Leg first, last;
    size_t skipped;
} DraftEnds;

bool course_draft_stretch(const World *world, TransitMode mode, Points stops, DraftEnds ends,
                          CourseDraft *draft, Error *error);
/* Likewise for a street course whose stops change. Before and after the change, it keeps its routes
 * and running times. */
bool course_redraft(const World *world, Row course, Points stops, CourseDraft *draft, Error *error);
void course_draft_free(CourseDraft *draft);

/* A stop that a course can no longer get to. Stops are numbered from 1 along it. */
typedef struct {
    size_t from, to; /* `from` is 0 if the stop has lost its road. */
    Point at;
} CourseCut;

typedef VEC(CourseCut) CourseCuts;

void course_find_cuts(const World *world, Row course, CourseCuts *cuts);
