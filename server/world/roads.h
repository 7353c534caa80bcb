/* server/world/roads.h
 *
 * Nodes and links. These calls keep the indexes right, but know nothing of the vehicles and doors
 * on a link; sim/roads/ edits roads that are in use.
 */
#pragma once
#include "world/access.h"
#include "world/styles.h"

typedef struct {
    RoadKind kind;
    Id style;
    bool oneway;           /* A style with no `down` lane is one-way whatever this says. */
    double right_of_way_m; /* Raised to the style's width if it is less. */
    uint8_t speed_limit_kmh;
    uint8_t speed_limit_back_kmh; /* 0 for the same. */
    Rights rights, rights_back;
    double max_height_m, max_weight_t; /* 0 for no limit. */
    int8_t layer;
    uint16_t headway_s; /* Of a ferry; 0 for the rules'. */
    bool bridge, tunnel, roundabout;
    bool no_parking;
    uint16_t parking_fee_cents;
    const char *name, *osm_highway; /* May be NULL, and must not point into the link table. */
    int64_t osm_id, deed;
} LinkPlan;

/* What the rules give a road of this class with so many lanes; none back makes it one-way. */
LinkPlan link_plan(World *world, RoadKind kind, int lanes_forward, int lanes_back);

/* Rounds the point to the centimetre. Every node needs a link before the world is settled. */
Row node_add(World *world, Point at);
/* Between two different nodes. */
Row link_add(World *world, Id from_node, Id to_node, const LinkPlan *plan);
/* Changes a lifted link's lanes. Whoever gains a lane or a sidewalk gains the right to use it, on
 * the terms that they had in the other direction. */
void link_set_lanes(World *world, Row link, Id style, bool oneway);
/* Ends a link at a node, and returns a like one that goes on from there. Signs, arrows and bans go
 * with the half that they belong to. */
Row link_split(World *world, Row link, Id node);
/* Swaps a lifted link's ends, and all that it holds for each direction but its style. On a one-way
 * link the rights stay with the traffic, which then runs the other way. */
void link_swap_ends(World *world, Row link);
/* Leaves its nodes, and removes the bans that name it. */
void link_remove(World *world, Row link);

/* To change a link's columns or its nodes' places: lift it, change them, and lay it again. */
void link_lift(World *world, Row link);
void link_lay(World *world, Row link_row);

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

/* A GridMeasure for the link grid, whose context is the world. */
double link_distance(const void *context, uint32_t id, Point from);

static inline bool link_is_on_ground(const World *world, Row link)
{
    return !world->link.bridge[link] && !world->link.tunnel[link] &&
           world->link.kind[link] != ROAD_FERRY;
}

static inline const Style *link_style(const World *world, Row link)
{
    return style_layout(world, world->link.style[link]);
}

/* Of its style, sidewalks and all. */
static inline double link_width_m(const World *world, Row link)
{
    return link_style(world, link)->width_m;
}

/* No link's right of way reaches further than this from its middle. */
#define LINK_REACH_M (RIGHT_OF_WAY_MAX_M / 2.0)

/* The users for whom it is part of the main network: the longest in which they can get from
 * anywhere to anywhere. This and the next need a settled world. */
static inline uint8_t link_main_users(const World *world, Row link)
{
    assert(!world->graph.stale);
    return world->graph.main_users.items[link];
}

bool link_is_in_main_piece(const World *world, Row link);
/* Whether it is a public road there that cars and lorries may use, and so one to build beside. */
bool link_is_town_road(const World *world, Row link);

static inline Id leg_link(Leg leg)
{
    return (Id)(leg < 0 ? -leg : leg);
}

/* The lanes that vehicles have in the leg's direction, which may be none. */
const DriveLanes *leg_lanes(const World *world, Row link, Leg leg);

/* Those who have a lane or somewhere to walk, whatever their rights. */
static inline uint8_t leg_lane_users(const World *world, Row link, Leg leg)
{
    return leg_lanes(world, link, leg)->users |
           (link_style(world, link)->walkable ? ACCESS_FOOT : 0);
}

static inline uint8_t leg_limit_kmh(const World *world, Row link, Leg leg)
{
    uint8_t back_kmh = world->link.speed_limit_back_kmh[link];
    return leg < 0 && back_kmh ? back_kmh : world->link.speed_limit_kmh[link];
}

static inline Id leg_start_node(const World *world, Row link, Leg leg)
{
    return leg > 0 ? world->link.from_node[link] : world->link.to_node[link];
}

static inline Id leg_end_node(const World *world, Row link, Leg leg)
{
    return leg_start_node(world, link, -leg);
}

/* The unit vector towards the kerb, for traffic that heads along a unit vector. */
static inline Point kerb_side(const World *world, Point heading)
{
    return point_scale(point_right(heading), world->rules->traffic.drive_on_left ? -1 : 1);
}

/* It may enter its junction, or is already within it. */
static inline bool vehicle_is_turning(const VehicleTable *vehicle, Row row)
{
    return vehicle->motion[row] == MOTION_CLEARED || vehicle->motion[row] == MOTION_SQUEEZING;
}

static inline Route turn_ban_via(const World *world, Row ban)
{
    return table_route(&world->turn_ban.rows, world->turn_ban.via[ban]);
}

static inline Route vehicle_route(const World *world, Row vehicle)
{
    return table_route(&world->vehicle.rows, world->vehicle.route[vehicle]);
}

/* The end_m of a vehicle whose route road works have cut short. It waits at the end of what is
 * left, unless it is given a new one before then. */
#define END_UNKNOWN_M 1e8f

static inline bool vehicle_awaits_route(const VehicleTable *vehicle, Row row)
{
    return vehicle->end_m[row] == END_UNKNOWN_M;
}

/* Such as "the junction of Mill Road and High Street". The caller frees it. */
char *junction_name(const World *world, Row node);
