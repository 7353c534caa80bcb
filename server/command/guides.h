/* server/command/guides.h
 *
 * The petitions that lead a new steward through their first steps, and the commands that they
 * suggest.
 */
#pragma once
#include "sim/land/survey.h"

/* After any command of a player's, so that a step is answered at once, even while paused. */
void guides_update(World *world);
Row petition_raise(World *world, Row district, Concern concern);

/* Each is a command as a player would type it, for the caller to free; or NULL. */
char *suggest_street(const World *world, const Quest *quest);
/* Zoning for it or building it; or first, a street to put it on. */
char *suggest_room(const World *world, const Quest *quest, BuildingKind kind);
