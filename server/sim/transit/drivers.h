/* server/sim/transit/drivers.h
 *
 * Who drives each run. The night's hiring (economy/line_books.h) fills the table of drivers, and
 * says what share of its runs each line has drivers for.
 */
#pragma once
#include "world/transit.h"

/* Whether its next run is one of those, spread evenly over the day, that it must drop. */
bool line_lacks_driver(const World *world, Row line);
/* Gives a run a resident who is at work for an operator and free, if there is one. */
void driver_assign(World *world, Row run);
void driver_release(World *world, Row run);
/* Lists the staff of these companies afresh, with shifts that follow tomorrow's departures. */
void drivers_roster(World *world, const Map *operators);
