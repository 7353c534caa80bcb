/* server/command/guides.h
 *
 * The petitions that lead a new steward through their first steps.
 */
#pragma once
#include "world/society.h"

/* After any command of a player's, so that a step is answered at once, even while paused. */
void guides_update(World *world);
Row petition_raise(World *world, Row district, Concern concern);
