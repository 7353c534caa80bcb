/* server/found/import/road_tags.h
 *
 * What a way's tags say about it as a road. The rules fill in whatever they leave out.
 */
#pragma once
#include "found/import/tags.h"
#include "world/roads.h"

typedef struct {
    LinkPlan plan; /* Without its name. */
    bool reversed; /* Traffic runs only against the order of the way's nodes. */
    CleanName name;
} RoadTags;

bool way_is_road(const OsmData *data, const OsmObject *way);
RoadTags road_tags(World *world, const OsmData *data, const OsmObject *way);

typedef struct {
    const OsmData *data;
    const OsmObject *way;
    RoadKind kind;
    bool oneway;
    bool reversed; /* Its links run against the order of its nodes. */
} Carriageway;

/* As link_plan, with the style that the tags call for. */
LinkPlan lane_tags_plan(World *world, const Carriageway *road);
