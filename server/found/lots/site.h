/* server/found/lots/site.h
 *
 * Buildings that are planned but not yet in the world, so that a plan which falls short can be
 * dropped whole. A zeroed Site with its world set is empty.
 */
#pragma once
#include "world/world.h"

typedef struct {
    BuildingKind kind;
    uint8_t floors;
    Point corners[4]; /* To the centimetre. */
} Lot;

typedef struct {
    World *world; /* Settled. */
    VEC(Lot) lots;
    Grid grid; /* Of the lots, by position plus one. */
    IdList near;
} Site;

static inline Points lot_footprint(const Lot *lot)
{
    return (Points){lot->corners, COUNT_OF(lot->corners)};
}

/* Whether it keeps this far from other lots, is clear of roads, buildings, water and parks, and
 * would have its door on the main piece of road. */
bool site_has_room(Site *site, const Lot *lot, double gap_m, bool clear_forest);
void site_add(Site *site, const Lot *lot);
/* Adds every lot to the world. */
void site_build(const Site *site);
void site_free(Site *site);
