/* client/terminal/town/districts.h
 *
 * Reads districts and the season from the replica. Rows last until the next frame.
 */
#pragma once
#include "client/terminal/net/session.h"

/* For names that are one to a line. */
bool names_include(const char *names, const char *player);
/* The one that the player is a steward of, or NULL. */
const DistrictRow *district_of(const Replica *replica, const char *player);
/* NULL only before the first frame. */
const DistrictRow *district_at(const Replica *replica, Point place);
/* As district_of, but the player named "host" acts for every district, and so gets that at the
 * place. */
const DistrictRow *district_governed(const Replica *replica, const char *player, Point place);
/* "Ann, Bob" or "free", for the caller to free. */
char *district_stewards(const DistrictRow *district);
/* Appends, say, "3d 04h left". It is of the season, or else of the scenario. */
void season_describe(const Session *session, Text *text);
