/* server/found/import/uses.h
 *
 * What a building is for. Most are tagged only building=yes, so the evidence is taken in turn:
 * its own tags, the shops and amenities mapped inside it, the land use around it, and its size.
 */
#pragma once
#include "found/import/regions.h"
#include "found/import/stages.h"

typedef struct {
    Point at;
    BuildingKind kind;
} Tenant;

typedef struct {
    const OsmData *data;
    VEC(Tenant) tenants;
    Grid tenant_grid; /* By position plus one. */
    Regions land;     /* Labelled with a BuildingKind. */
    IdList near;
} Uses;

Uses uses_survey(Import *import);
/* `floors` is 0 if the map does not say. */
BuildingKind uses_decide(Uses *uses, const OsmObject *way, Points footprint, int floors);
void uses_free(Uses *uses);
