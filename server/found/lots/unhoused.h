/* server/found/lots/unhoused.h
 *
 * Buildings for the places that a map has as mere points or grounds.
 */
#pragma once
#include "found/import/place_classes.h"

/* Takes a settled world. Each gets a lot on the street beside it or, failing that, a part of the
 * nearest building. One with neither is left out. */
void unhoused_provide(World *world, const MappedPlaces *places);
