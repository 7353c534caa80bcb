/* server/found/transit/clipping.h
 *
 * Lines that keep off the streets are cut where they leave the box round the map's roads.
 */
#pragma once
#include "found/transit/match.h"
#include "world/world.h"

/* Lays the track that the map lacks. `names` are those of the pattern's stops. */
Match match_to_tracks(World *world, TransitMode mode, const Pattern *pattern,
                      const char *const *names);
Match match_to_water(const World *world, const Pattern *pattern);
