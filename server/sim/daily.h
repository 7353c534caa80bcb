/* server/sim/daily.h
 *
 * The record of a day.
 */
#pragma once
#include "world/world.h"

/* Adds the row of `daily` for the day that is ending, and starts the counts afresh. */
void daily_record(World *world);
