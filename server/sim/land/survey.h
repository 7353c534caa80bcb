/* server/sim/land/survey.h
 *
 * Looks for places to build, as a steward would on the map. It changes nothing.
 */
#pragma once
#include "base/luck.h"
#include "sim/land/lots.h"

typedef struct {
    Row district;
    Point near;
    Luck *luck;
} Quest;

/* A vacant lot for this kind of building in the district, about the nearest there is. A home that
 * stands shut counts as one for a house. */
bool survey_lot(const World *world, const Quest *quest, BuildingKind kind, Point *found);

typedef struct {
    Point points[3];
} Street;

typedef VEC(Street) Streets;

/* Replaces `streets` with up to three that could be laid together from about the nearest point of
 * the district where there is room for one. */
void survey_streets(const World *world, const Quest *quest, Streets *streets);
/* The middle of where people live. */
Point survey_town_centre(const World *world);
