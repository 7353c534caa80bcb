/* server/sim/land/lots.h
 *
 * Where a new building would stand: beside a street, facing it, clear of everything else.
 */
#pragma once
#include "world/society.h"

typedef struct {
    BuildingKind kind;
    Point corners[4];
} Siting;

static inline Points siting_footprint(const Siting *siting)
{
    return (Points){siting->corners, COUNT_OF(siting->corners)};
}

static inline Zone zone_for(BuildingKind kind)
{
    static const Zone zones[BUILDING_KINDS] = {
        [BUILDING_HOUSE] = ZONE_HOMES,    [BUILDING_APARTMENTS] = ZONE_HOMES,
        [BUILDING_SHOP] = ZONE_COMMERCE,  [BUILDING_OFFICE] = ZONE_COMMERCE,
        [BUILDING_CIVIC] = ZONE_COMMERCE, [BUILDING_INDUSTRY] = ZONE_INDUSTRY,
        [BUILDING_SHED] = ZONE_INDUSTRY,  [BUILDING_FARM] = ZONE_FARMS,
    };
    return zones[kind];
}

/* The first lot that fits on this side of the nearest street, within half a plot of the point
 * either way along it. Needs a settled world. */
bool lot_find(const World *world, Point near, BuildingKind kind, Siting *siting);

/* Whether the point is in a square that can be zoned. */
bool lot_is_by_street(const World *world, Point point);

typedef VEC(Square) Squares;

/* Replaces `squares` with those that a brush covers and that are near enough to a street to build
 * on. */
void plots_under(const World *world, Points stroke, double radius_m, Squares *squares);
/* ZONE_NONE clears it. */
void plot_set(World *world, Square square, Zone zone);
/* Brings back a plot that was removed, unless its square has been zoned again. */
void plot_restore(World *world, Id id, Square square, Zone zone);
Zone plot_zone(const World *world, Square square);
/* Lets the plots around a place be tried again, now that something there has changed. */
void plots_refresh(World *world, Box box);

/* Whether some land so zoned may yet be built on: in a district or, for NO_ROW, anywhere. */
bool plots_await_building(const World *world, Row district, Zone zone);
