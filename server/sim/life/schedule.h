/* server/sim/life/schedule.h
 *
 * Living a day's plan as timed states: at home, on the way, and at each stop.
 */
#pragma once
#include "sim/people/duty.h"
#include "sim/travel/journey.h"

/* Those whose time has come finish what they were doing. Adds the journeys of those who leave. */
void schedule_wake(Router *router, World *world, Journeys *journeys);

/* Takes a driver out of their vehicle at a point. They go in if it is at their door, and otherwise
 * walk on. The caller removes the vehicle. */
void schedule_alight(World *world, Row vehicle, Point at);
/* Sends them home from wherever they are. Someone in a vehicle or making for a bus goes on, and
 * walks from where that ends. */
void schedule_send_home(World *world, Row person);
/* Takes them out of whatever they are in, and straight into their home or their errand's place. */
void schedule_set_down(World *world, Row person, Id building);
/* For someone who found no way to a building. They miss work or school, but nobody is kept from
 * getting home. */
void schedule_thwart(World *world, Row row, Id destination);

/* Whether they are on their way to work or school now. */
bool schedule_is_commuting(const World *world, Row person);
/* How long they last took to get there or, if that is more, have been taking today. */
double schedule_commute_ticks(const World *world, Row person);
