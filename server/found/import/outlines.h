/* server/found/import/outlines.h
 *
 * The ground that a closed way or a multipolygon covers, as plain rings.
 */
#pragma once
#include "found/import/strands.h"

/* A ring for each outer one, and none for any other object. Each is slit open to its holes, round
 * which it runs the other way, so that its area and its inside leave them out. */
Strands outlines_of(Import *import, const OsmObject *object, OsmType type);
