/* server/sim/roads/sections.h
 *
 * Styles that no player named, but that an edit or a map calls for.
 */
#pragma once
#include "world/styles.h"

static inline const char *style_name(const World *world, Id style)
{
    return table_text(&world->style.rows, world->style.name[table_row(&world->style.rows, style)]);
}

/* The first style with these lanes, which must be sound. If there is none, it is added under the
 * name, which should hold a plus so that it cannot be a player's, and is numbered if it is taken.
 * Only the lanes are read. */
Id style_with_lanes(World *world, const Style *lanes, const char *name);
/* The lanes that keep a road as it is on the ground when its link is turned round. The lanes of a
 * one-way style turn with the traffic, so that the one by the kerb stays by the kerb. */
Style lanes_turned_round(const Style *layout);
/* The style that has those. */
Id style_turned_round(World *world, Id style);

typedef struct {
    LaneKind from, to; /* From traffic to traffic takes a bus or a cycle lane. */
    bool may_reverse;  /* A one-way road may give one of several lanes to the other direction. */
} LaneChange;

/* Changes the kind of one lane, which then runs up (1) or down (-1). Fails, and changes nothing, if
 * that direction has no such lane that is wide enough, or has its bus or cycle lane already. */
bool lanes_convert(Style *layout, int direction, LaneChange change);
