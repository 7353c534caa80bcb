/* server/sim/travel/riding/riding.h
 *
 * The legs of a journey by transit. A rider sets out in time for their run, walks to its stop and
 * waits. Wherever they get off short of their last ride, or have waited in vain, they plan again,
 * and walk if that is better. sim/boarding.h takes them on and off.
 */
#pragma once
#include "sim/travel/riding/ride_plan.h"
#include "world/riders.h"

/* For a plan from the building that they are in. Their `traveller` row has been added. */
void riding_begin(Router *router, World *world, Row person, Id destination, const RidePlan *plan);
/* For someone whose walk or wait is over. False if they are no rider. */
bool riding_goes_on(Router *router, World *world, Row person);
/* For a bicycle at the end of its route, which the caller removes. False if that was not to a stop.
 */
bool riding_leave_bicycle(World *world, Row vehicle);
/* Removes their rider row, if they have one. */
void riding_forget(World *world, Row person);

/* One from beyond the map, who is at their stop. */
Row rider_add_outsider(World *world, Row from, Row to);
void rider_board(World *world, Row row, Row run, Row to_call);
/* Each of these two removes the row. At a stop, they go on as planned, or plan again. */
void rider_alight(Router *router, World *world, Row rider, Row call);
/* Anywhere else, they walk. */
void rider_put_out(Router *router, World *world, Row rider, Point at);

/* Before a run is lost between ticks, or a course is removed with its calls and runs. */
void riders_leave_run(Router *router, World *world, Row run, Point at);
void riders_leave_course(Router *router, World *world, Row course);
