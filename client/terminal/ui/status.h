/* client/terminal/ui/status.h
 *
 * The one-row bars around the map. On a narrow screen the town's name and what is under the
 * cursor give way first; the figures and the map's credit stay.
 */
#pragma once
#include "client/terminal/ui/game.h"

/* The town's name, clock and figures. */
void status_paint_town(const Session *session, Box row);
/* Adds any trouble with the connection, and the town's warning. */
void status_add_alerts(const Session *session, Lines *lines);
/* NULL if there has been none lately. */
const IncidentRow *status_latest_incident(const Replica *replica);
/* The cursor's coordinates, what it points at, and the credit. */
void status_paint_cursor(const Game *game, Box row);
/* A scale bar at the right of the map's top row. */
void status_paint_scale(const Camera *camera);
