/* server/world/roads.h
 *
 * Nodes and links. These calls keep the indexes right, but know nothing of the vehicles and doors
 * on a link; sim/roads/ edits roads that are in use.
 */
#pragma once
#include "world/world.h"

typedef struct {
    RoadKind kind;
    uint8_t lanes_forward, lanes_back; /* None back makes it one-way. */
    uint8_t speed_limit_kmh;
    bool bridge, tunnel;
    const char *name, *osm_highway; /* May be NULL, and must not point into the link table. */
    int64_t osm_id;
} LinkPlan;

/* What the rules give a road of this kind. */
LinkPlan link_plan(const World *world, RoadKind kind, bool oneway);

/* Rounds the point to the centimetre. Every node needs a link before the world is settled. */
Row node_add(World *world, Point at);
/* Between two different nodes. */
Row link_add(World *world, Id from_node, Id to_node, const LinkPlan *plan);
/* Leaves its nodes. */
void link_remove(World *world, Row link);
void link_set_to_node(World *world, Row link, Id to_node);

static inline Point node_point(const World *world, Row node)
{
    return (Point){world->node.x_m[node], world->node.y_m[node]};
}

static inline Segment link_segment(const World *world, Row link)
{
    return (Segment){node_point(world, table_row(&world->node.rows, world->link.from_node[link])),
                     node_point(world, table_row(&world->node.rows, world->link.to_node[link]))};
}

/* The point at this distance from its from_node. */
Point link_point(const World *world, Row link, double along_m);

/* Of its lanes together. */
static inline double link_width_m(const World *world, Row link)
{
    return (world->link.lanes_forward[link] + world->link.lanes_back[link]) *
           world->rules->traffic.lane_width_m;
}

/* No link's edge is further than this from its middle. */
static inline double link_reach_m(const World *world)
{
    return LANES_MAX * world->rules->traffic.lane_width_m;
}

/* Needs a settled world. */
bool link_is_in_main_piece(const World *world, Row link);

static inline Id leg_link(Leg leg)
{
    return (Id)(leg < 0 ? -leg : leg);
}

static inline uint8_t leg_lanes(const World *world, Row link, Leg leg)
{
    return leg > 0 ? world->link.lanes_forward[link] : world->link.lanes_back[link];
}

static inline Id leg_start_node(const World *world, Row link, Leg leg)
{
    return leg > 0 ? world->link.from_node[link] : world->link.to_node[link];
}

static inline Id leg_end_node(const World *world, Row link, Leg leg)
{
    return leg_start_node(world, link, -leg);
}

/* The middle of a lane, in the direction of travel. */
Segment lane_segment(const World *world, Leg leg, uint8_t lane);
/* Where a vehicle's front is. */
Point vehicle_point(const World *world, Row vehicle);

static inline Route vehicle_route(const World *world, Row vehicle)
{
    return table_route(&world->vehicle.rows, world->vehicle.route[vehicle]);
}
