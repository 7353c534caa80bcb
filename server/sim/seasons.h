/* server/sim/seasons.h
 *
 * A season is a stretch of days with goals, an announced crisis and a score for each district. The
 * town lives on after it.
 */
#pragma once
#include "sim/crises.h"
#include "sim/scores.h"

void season_start(World *world, uint32_t days, Crisis crisis);
void season_clear(World *world);
/* At the start of each day, once residents have taken stock. */
void season_turn(World *world);
/* For a save with no scorecards: its season is scored from here on. */
void season_upgrade(World *world);
