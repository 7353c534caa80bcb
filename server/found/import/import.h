/* server/found/import/import.h
 *
 * Turns an OpenStreetMap file into an empty world's roads, buildings and areas. Rows are added in
 * order of the map's ids, so the result does not depend on the file's format or order.
 */
#pragma once
#include "base/progress.h"
#include "found/import/localities.h"
#include "found/import/place_classes.h"
#include "found/import/routes.h"

/* Errors do not name the file. After one, only free the world. */
bool import_map(World *world, const char *path, MappedPlaces *unhoused, Localities *localities,
                MappedRoutes *routes, Progress *progress, Error *error);
