/* server/command/street_rails.h
 *
 * What lay_track and remove_track do in the street. Private to command/.
 */
#pragma once
#include "command/handlers.h"

bool street_rails_check_laying(const World *world, Points points, Outcome *outcome);
void street_rails_lay(World *world, Points points);

/* The nearest link with rails within a reach, or NO_ROW. */
Row street_rails_near(const World *world, Point at, double reach_m);
bool street_rails_check_removal(const World *world, Row link, bool whole, Outcome *outcome);
void street_rails_remove(World *world, Row link, bool whole);

/* Taking track up costs this share of the labour of laying it. */
#define REMOVAL_SHARE 0.2
