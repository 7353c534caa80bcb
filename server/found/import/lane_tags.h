/* server/found/import/lane_tags.h
 *
 * What a way's tags say about its cross-section: lanes for traffic, buses and bicycles, and
 * sidewalks.
 */
#pragma once
#include "found/osm/data.h"
#include "world/roads.h"

typedef struct {
    const OsmData *data;
    const OsmObject *way;
    RoadKind kind;
    bool oneway;
    bool reversed; /* Its links run against the order of its nodes. */
} Carriageway;

/* As link_plan, with the style that the tags call for. */
LinkPlan lane_tags_plan(World *world, const Carriageway *road);
