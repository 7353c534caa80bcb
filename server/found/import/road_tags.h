/* server/found/import/road_tags.h
 *
 * What a way's tags say about it as a road. The rules fill in whatever they leave out.
 */
#pragma once
#include "found/import/access_tags.h"
#include "world/roads.h"

typedef struct {
    const OsmData *data;
    const OsmObject *way;
    RoadKind kind;
    bool oneway;
    bool reversed;      /* Its links run against the order of its nodes. */
    uint8_t users;      /* Who may go in either direction, */
    uint8_t contraflow; /* and which vehicles against its one-way traffic. */
} Carriageway;

typedef struct {
    LinkPlan plan; /* Without its name and its way's id. */
    Carriageway lanes;
} RoadTags;

/* A RoadKind, or NO_MEANING if the way is none. */
int way_kind(const OsmData *data, const OsmObject *way);
/* Whether a way or a multipolygon is an open place for walkers. */
bool is_square(const OsmData *data, const OsmObject *object);
int way_layer(const OsmData *data, const OsmObject *way);
/* The one direction in which its widest users may go, if there is just one. */
OsmDirection way_flow(const Tagged *way, RoadKind kind);
CleanName way_name(const OsmData *data, const OsmObject *way);
/* Of the tags other than its name. Ways for which it is the same have the same road_tags,
 * unless they are ferries. */
uint64_t way_tags_hash(const OsmData *data, const OsmObject *way);
/* A ferry's speed is its length over its duration. */
RoadTags road_tags(World *world, const Tagged *way, RoadKind kind, double length_m);

/* As link_plan, with the style that the tags call for. */
LinkPlan lane_tags_plan(World *world, const Carriageway *road);
/* Appends `turn:lanes` for one direction, without the lanes that no motor vehicle may use. */
void lane_tags_arrows(Text *arrows, const Carriageway *road, OsmDirection direction);
/* Changes the speeds that the plan has from the rules. */
void speed_tags_read(const Tagged *way, const Carriageway *road, double length_m, LinkPlan *plan);
uint8_t speed_tags_limit_kmh(const Tagged *way, OsmDirection direction, uint8_t usual_kmh);
