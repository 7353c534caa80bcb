/* server/sim/travel/passengers.h
 *
 * A journey by bus: a walk to the stop, a wait, a ride and a walk on.
 */
#pragma once
#include "sim/traffic/router.h"
#include "world/transit.h"

typedef struct {
    Id from_stop, to_stop;
    double seconds; /* From door to door, by what the buses have been taking. */
} RidePlan;

/* The quickest way by one line, or one of INFINITY seconds. */
RidePlan passenger_plan(const World *world, Point from, Point to);
/* For someone who has begun to walk to the plan's first stop. */
void passenger_begin(World *world, Row person, RidePlan plan);
/* Starts their wait. False if their walk was not to a stop. */
bool passenger_reach_stop(World *world, Row person);
/* Ends their ride, or their wait for one: they walk to their `place` from here. */
void passenger_walk_on(Router *router, World *world, Row person, Point from);
/* Removes their ride, if they have one. */
void passenger_forget(World *world, Row person);
/* Puts a run's riders out at a point, before it is lost. */
void passengers_leave_run(Router *router, World *world, Row run, Point at);
/* Lets down all who ride a course or mean to, before it goes with its calls and runs. */
void passengers_leave_course(Router *router, World *world, Row course);

static inline Row ride_of(const World *world, Row person)
{
    return table_find(&world->ride.rows, map_get(&world->ride_ids, world->person.rows.id[person]));
}

static inline Point stop_point(const World *world, Id stop)
{
    return call_point(world, row_of(world, course_stop, stop));
}
