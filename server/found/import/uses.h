/* server/found/import/uses.h
 *
 * What a building was built for, before the places in it are known. Most are tagged only
 * building=yes, so the evidence is taken in turn: its own tags, its size, and the land around it.
 */
#pragma once
#include "found/import/regions.h"
#include "found/import/stages.h"

/* Anything larger is a district that was tagged as a building by mistake. */
#define BUILDING_MAX_M2 500000.0

typedef struct {
    const OsmData *data;
    Regions land;   /* Labelled with a BuildingKind. */
    Grid utilities; /* Points such as toilets and transformers. */
} Uses;

typedef struct {
    BuildingKind kind;
    bool tagged; /* Its own tags say so. */
} Use;

Uses uses_survey(Import *import);
/* `floors` is 0 if the map does not say. */
Use uses_decide(Uses *uses, const OsmObject *object, Points footprint, int floors);
/* The rules' height for the kind, adjusted for size. */
int uses_guess_floors(const World *world, BuildingKind kind, double area_m2);
void uses_free(Uses *uses);
