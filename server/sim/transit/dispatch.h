/* server/sim/transit/dispatch.h
 *
 * Begins each run of the timetable, shortly before it is due.
 */
#pragma once
#include "world/transit.h"

/* The system. */
void runs_dispatch(World *world);
/* Begins the runs that new lines would have under way by now, each at its next call. The system
 * does so too; this is for a command, whose vehicles then show at once. */
void lines_start(World *world);
