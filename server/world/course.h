/* server/world/course.h
 *
 * Between the network's offsets and the map. Nothing that moves a vehicle needs these: they are
 * for showing it, for its first and last metres, and for putting it back after an edit.
 */
#pragma once
#include "world/shapes.h"

typedef struct {
    uint32_t road;
    float offset_m;
} RoadSpot;

/* A link, and a distance from its from_node. */
typedef struct {
    Row link;
    double along_m;
} LinkSpot;

/* The spot on a link that is nearest to a point. The link may be NO_ROW. */
LinkSpot link_spot_near(const World *world, Row link, Point point);

/* `side_m` is from the middle of the chain towards the kerb. */
Pose road_pose(const World *world, const Road *road, double offset_m, double side_m);
/* These two leave curves out, so as to be quick. The first also gives the leg there. */
Pose road_straight_pose(const World *world, const Road *road, double offset_m, Leg *leg);
/* At its start (0) or its end (1). */
Pose road_end_pose(const World *world, const Road *road, int end, double side_m);
/* How far an offset is from the node at which the road starts. */
double road_along_m(const World *world, const Road *road, double offset_m);
LinkSpot road_link_spot(const World *world, const Road *road, double offset_m);
/* Where a spot lies on the road that runs along its link (1) or against it (-1), if one does. */
bool link_road_spot(const World *world, LinkSpot spot, int heading, RoadSpot *found);

/* The link that a vehicle is on or, in a junction, has just left. */
Row vehicle_link(const World *world, Row vehicle);
/* Where a vehicle's front will be after `ahead_m` more of its route, and its heading there. */
Pose vehicle_pose(const World *world, Row vehicle_row, double ahead_m);

static inline Point vehicle_point(const World *world, Row vehicle)
{
    return vehicle_pose(world, vehicle, 0).at;
}

/* These three need Network.occupied, and the last a vehicle that is cleared. */
static inline Road *vehicle_road(const World *world, Row vehicle)
{
    return &world->network.roads.items[world->vehicle.road[vehicle]];
}

static inline Lane *vehicle_lane(const World *world, Row vehicle)
{
    return &world->network.lanes
                .items[vehicle_road(world, vehicle)->first_lane + world->vehicle.lane[vehicle]];
}

static inline Lane *vehicle_next_lane(const World *world, Row vehicle)
{
    return &world->network.lanes.items[world->vehicle.target[vehicle]];
}
