/* server/found/transit/railways.h
 *
 * Routes for railways that no relation describes.
 */
#pragma once
#include "found/import/routes.h"
#include "world/world.h"

/* Through each station that has no line, as far as the track goes, calling at all on the way. */
MappedRoutes railways_unserved(const World *world);
