/* client/terminal/ui/status.h
 *
 * The one-row bars around the map. On a narrow screen the town's name and what is under the
 * cursor give way first; the figures and the map's credit stay.
 */
#pragma once
#include "client/terminal/ui/game.h"

/* The town's name, clock and figures. */
void status_paint_town(const Session *session, Box row);
/* The player's district and funds, the demand for each zone, and the season's timer. */
void status_paint_steward(const Game *game, Box row);
/* The player's firm, cash and wealth. */
void status_paint_firm(const OwnFirmRow *own, Box row);
/* Adds any trouble with the connection, a season's crisis, and the town's warning. */
void status_add_alerts(const Session *session, Lines *lines);
/* Each is NULL if there has been none lately. The player's own pings do not count. */
const PingRow *status_latest_ping(const Session *session);
const IncidentRow *status_latest_incident(const Replica *replica);
/* The cursor's coordinates, what it points at, and the credit. */
void status_paint_cursor(const Game *game, Box row);
