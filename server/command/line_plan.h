/* server/command/line_plan.h
 *
 * The courses that a command would give a line. The check, the preview's drawing and the deed all
 * come from one plan. Making it only reads a settled world.
 */
#pragma once
#include "protocol/commands.h"
#include "sim/transit/stop_sites.h"
#include "sim/transit/ways.h"

typedef struct {
    Id replaces; /* A course, or 0. */
    uint8_t direction;
    Guideway guideway;
    uint32_t headway_s; /* The least that it has. */
    VEC(StopSite) sites;
    PointList points; /* Those of its sites. */
    CourseDraft draft;
} PlannedCourse;

typedef struct {
    TransitMode mode;
    VEC(PlannedCourse) courses;
    size_t new_stops;
    Row stop; /* The one that is moved or left out. */
} LinePlan;

/* Free the plan in either case. */
bool line_plan_new(const World *world, const BuildLineCommand *command, LinePlan *plan,
                   Error *error);
/* Leaves out the line's stop at `from`, calls at `to`, or both. Either may be NULL. */
bool line_plan_change(const World *world, Row line, const Point *from, const Point *to,
                      LinePlan *plan, Error *error);
void line_plan_free(LinePlan *plan);

static inline uint32_t planned_run_s(const PlannedCourse *course)
{
    return course->draft.items[course->draft.count - 1].arrive_s;
}

/* The caller frees it. */
PointList line_plan_trace(const World *world, const LinePlan *plan, const PlannedCourse *course);
uint32_t line_plan_vehicles(const World *world, const LinePlan *plan);
/* What a new line would cost to run for a day. */
double line_plan_daily_cents(const World *world, const LinePlan *plan);
/* Both ends of each stretch that a command would draw; none for any other, or one that is refused.
 * The caller frees them. */
PointList line_plan_ends(const World *world, const Command *command);

/* Whether the caretaker opened it, and no player has changed it since. */
bool line_is_the_caretakers(const World *world, Row line);
