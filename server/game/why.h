/* server/game/why.h
 *
 * What a link of a chain of causes is about, for a client to show.
 */
#pragma once
#include "sim/causes.h"

/* A card, a place, both or neither. */
typedef struct {
    Subject subject;
    Id id;
    bool has_place;
    Point at;
} Pointer;

Pointer why_pointer(const World *world, Cause cause);
