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

/* A command as a player would type it, for the caller to free: zoning for it, building it or,
 * first, a street to put it on. NULL if there is no room. */
char *suggest_room(const World *world, const Quest *quest, BuildingKind kind);
