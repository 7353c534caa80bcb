/* server/found/plan/trace.h
 *
 * Draws one road, a step at a time, from a point on another. Whatever its habit, it keeps off
 * water unless it bridges the river, keeps clear of other roads unless it joins them squarely,
 * and keeps its junctions apart from theirs.
 */
#pragma once
#include "found/plan/draft.h"

#define STEP_M 26.0
/* From the middle of a road to the water. */
#define BANK_M 24.0

typedef enum {
    GUIDE_FREE,    /* Only bends and wanders. */
    GUIDE_BEARING, /* Makes for the direction `aim`. */
    GUIDE_GRID,    /* Along or across the direction `aim`. */
    GUIDE_RINGS,   /* Round, to or from the point `aim`; and along or across any water near by. */
    GUIDE_COAST,   /* Keeps about offset_m from the sea. */
    GUIDE_BANK,    /* Keeps close to offset_m from any water. */
} Guide;

typedef struct {
    RoadKind kind;
    Guide guide;
    Point aim;
    double offset_m;
    double bend;             /* Radians at each step. */
    double wander, wander_m; /* Radians off its guide, and over what distance that changes. */

    double spacing_m; /* Between such roads, where they leave another. */
    double apart_m;   /* The least to a road that runs alongside. */
    double length_m;  /* The most. */
    double reach_m;   /* The remoteness at which it ends. */
    double crossing;  /* The chance that it goes on over a road that it meets. */
    double stub_m;    /* The least length that is kept if it meets none. */
    bool bridges;
} Habit;

/* Adds a course and returns true, unless there is no room for one. */
bool trace_road(Draft *draft, const Habit *habit, Point from, Point heading);

/* The way that a road of this habit would like to go next, from a present heading. */
Point steer(const Draft *draft, const Habit *habit, Point at, Point heading);
/* The nearest of the four ways along and across an axis. */
Point steer_square(Point axis, Point heading);
/* Turns the heading if the water requires it. Returns how many steps to take on it, which is more
 * than one for a bridge and 0 if there is no way on. */
int steer_past_water(const Terrain *terrain, const Habit *habit, Point at, Point *heading);

/* Gives the habit of a road that would leave a point on a heading. */
typedef Habit Breed(Draft *draft, Point at, Point heading, Luck *luck);

/* Branches roads off all the courses and off one another, from the centre outwards. If they
 * are `streets`, it stops once the town lacks none. */
void grow_roads(Draft *draft, Breed *breed, bool streets);
