/* server/world/styles.h
 *
 * The town's road styles. None is ever changed, or removed while a link has it, so a link's lanes
 * change only when the link does.
 */
#pragma once
#include "world/world.h"

/* A motorway, a main road or a street, rather than a service road, a path or the like. */
static inline bool road_kind_is_public(RoadKind kind)
{
    return kind <= ROAD_LIVING_STREET;
}

/* 0 if there is none. Letter case is ignored. */
Id style_named(const World *world, const char *name);
/* The first with these same lanes, or 0. */
Id style_like(const World *world, const Style *lanes);
Id style_add(World *world, const char *name, const Style *layout);
/* A style of plain traffic lanes for this class of road, added if the town has none yet. */
Id style_for(World *world, RoadKind kind, int lanes_up, int lanes_down);
/* Its layout, without adding it. */
Style style_layout_for(const World *world, RoadKind kind, int lanes_up, int lanes_down);

/* Adds the styles of the rules, and one for each class of road. */
void styles_begin(World *world);
/* Adds that of each class whose name no style has yet. */
void styles_add_classes(World *world);
/* Reads the lanes of a loaded table. */
bool styles_open(World *world, Error *error);

static inline const Style *style_layout(const World *world, Id style)
{
    return &world->style.layout[table_row(&world->style.rows, style)];
}
