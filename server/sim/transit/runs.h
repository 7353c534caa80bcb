/* server/sim/transit/runs.h
 *
 * A run gets a vehicle and a driver, and at each call its doors go through opening, open and
 * closing. It never leaves early. It passes over a call that it cannot reach, and is cut short if
 * it can reach no more.
 *
 * Riders are moved between runs_advance and runs_retire, by two lists in world->transit. `open` has
 * the runs whose doors have just opened or, after a wait, are about to close. `over` has those that
 * end in this tick, wherever they are.
 */
#pragma once
#include "sim/traffic/router.h"
#include "world/transit.h"

void runs_advance(Router *router, World *world);
/* For a run that is listed as open. Its doors stay so for as long as these riders take. */
void run_exchange(World *world, Row run_row, uint32_t boarded, uint32_t alighted);
void runs_retire(World *world);

/* For a bus or tram that has reached its stop and left its lane. */
void run_halt(World *world, Row vehicle_row);
/* Records a run that nobody is aboard as cut short or dropped, and removes it with its vehicle. */
void run_abandon(World *world, Row run_row, Cause cause);
/* A run that is due at a call, for which it begins to look for a vehicle. */
void run_begin(World *world, RunStart start, Row call);

Point run_point(const World *world, Row run_row);

/* The earliest that it may leave a call. */
static inline int64_t run_leave_tick(const World *world, Row run, Row call)
{
    return world->run.start_tick[run] + ticks_of_s(world->course_stop.leave_s[call]);
}
