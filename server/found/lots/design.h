/* server/found/lots/design.h
 *
 * The size, height and place of a new building beside a road.
 */
#pragma once
#include "found/lots/site.h"

typedef struct {
    Row link;
    Segment line;   /* The building stands on its right, */
    double along_m; /* this far down it, */
    int row;        /* and behind so many others. */
} LotSpot;

typedef struct {
    double size;   /* Multiplies width and depth; floors make up the loss. */
    double height; /* Multiplies the floors of apartments and schools. */
    double rise;   /* Apartments and offices may have up to this multiple of their floors more. */
} Bulk;

/* Sizes vary around the rules', from one lot of the site to the next. */
Lot lot_design(const Site *site, BuildingKind kind, Bulk bulk, LotSpot spot);
/* The open ground that a kind likes beside it. */
double lot_gap_m(BuildingKind kind);
uint32_t lot_places(const World *world, const Lot *lot);
