/* server/command/footprint.h
 *
 * Where something that a steward puts up beside a road would stand. Private to command/.
 */
#pragma once
#include "world/land.h"

/* It faces the nearest street, and steps back if the point is too near that. Refuses if there is no
 * street, or anything is in the way. */
bool footprint_find(const World *world, Point centre, double width_m, double depth_m,
                    Point corners[4], Error *error);
