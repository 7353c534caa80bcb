/* server/command/lines.h
 *
 * What the commands for lines share. Private to command/.
 */
#pragma once
#include "command/handlers.h"
#include "world/transit.h"

bool lines_have_room(const World *world, Error *error);
Cost line_cost(const World *world, TransitMode mode, uint32_t vehicles, size_t stops);
bool fleet_is_allowed(TransitMode mode, uint32_t vehicles, Error *error);
/* The line that authority has found, unless it is another player's. */
bool line_check_owner(const World *world, int64_t id, Outcome *outcome, Row *line);
/* Adds to the price and the summary the vehicles that a line lacks. One that has as many as its
 * timetable needs lacks none. */
bool line_check_vehicles(const World *world, Row line, uint32_t needed, Outcome *outcome);
void line_buy_vehicles(World *world, Row line, uint32_t needed);
/* Its row. A line of the caretaker's that a player changes is no longer the caretaker's to close.
 */
Row line_to_change(const Scene *scene, int64_t id);
