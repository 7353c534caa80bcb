/* server/found/import/cover.h
 *
 * Putting areas on the ground, and making sure that water whose edge is partly guessed drowns
 * nothing. Roads and buildings must be in the world already.
 */
#pragma once
#include "found/import/stages.h"

/* Adds the part of the ring that is within the frame, if any. */
void cover_add(Import *import, AreaKind kind, Points ring);

typedef bool IsWet(void *context, Point point);

/* Whether any building, or any road but a bridge or tunnel, is wet within the box. */
bool cover_drowns(const World *world, Box box, IsWet *is_wet, void *context);
/* The same, for the inside of a ring. */
bool cover_ring_drowns(const World *world, Points ring);
