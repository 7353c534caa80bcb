#include "world/course.h"
#include "world/roads.h"

/* A parked vehicle stands this far beyond the middle of the kerb lane. */
#define KERB_M 2.6

LinkSpot link_spot_near(const World *world, Row link, Point point)
{
    if (link == NO_ROW)
        return (LinkSpot){NO_ROW, 0};
    return (LinkSpot){link, segment_nearest(link_segment(world, link), point) *
                                world->link.length_m[link]};
}

/* The part of a chain that its lanes stand for, from its first node. A lane that was lengthened to
 * hold a vehicle is drawn shorter than it is. */
static void lane_span(const Chain *chain, double *start_m, double *span_m)
{
    double trims_m = (double)chain->trims_m[0] + chain->trims_m[1];
    double shrink = trims_m > 0 ? least(0.8 * chain->length_m / trims_m, 1) : 1;
    *start_m = chain->trims_m[0] * shrink;
    *span_m = chain->length_m - trims_m * shrink;
}

/* From the chain's first node. */
static double chain_along_m(const Chain *chain, const Road *road, double offset_m)
{
    double start_m, span_m, share = clamp(offset_m / road->length_m, 0, 1);
    lane_span(chain, &start_m, &span_m);
    return start_m + span_m * (road->backward ? 1 - share : share);
}

double road_along_m(const World *world, const Road *road, double offset_m)
{
    const Chain *chain = &world->network.chains.items[road->chain];
    double at_m = chain_along_m(chain, road, offset_m);
    return road->backward ? chain->length_m - at_m : at_m;
}

/* Also gives the leg there, in the road's direction. */
static LinkSpot locate(const World *world, const Road *road, double offset_m, Leg *leg)
{
    const Chain *chain = &world->network.chains.items[road->chain];
    double at_m = chain_along_m(chain, road, offset_m);
    const Step *step = &world->network.steps.items[chain->first_step];
    for (uint32_t count = chain->step_count; count > 1;) {
        uint32_t half = count / 2;
        step += step[half].start_m <= at_m ? half : 0;
        count -= half;
    }
    double length_m = world->link.length_m[step->link];
    double into_m = clamp(at_m - step->start_m, 0, length_m);
    *leg = road->backward ? -step->leg : step->leg;
    return (LinkSpot){step->link, step->leg > 0 ? into_m : length_m - into_m};
}

LinkSpot road_link_spot(const World *world, const Road *road, double offset_m)
{
    Leg leg;
    return locate(world, road, offset_m, &leg);
}

bool link_road_spot(const World *world, LinkSpot spot, int heading, RoadSpot *found)
{
    const Network *network = &world->network;
    if (world->link.step[spot.link] == NO_INDEX)
        return false;
    const Step *step = &network->steps.items[world->link.step[spot.link]];
    const Chain *chain = &network->chains.items[step->chain];
    bool backward = (step->leg > 0) != (heading > 0);
    found->road = chain->roads[backward];
    if (found->road == NO_INDEX)
        return false;

    double start_m, span_m;
    lane_span(chain, &start_m, &span_m);
    double at_m = step->start_m +
                  (step->leg > 0 ? spot.along_m : world->link.length_m[spot.link] - spot.along_m);
    double share = span_m > 0 ? clamp((at_m - start_m) / span_m, 0, 1) : 0;
    found->offset_m =
        (float)(network->roads.items[found->road].length_m * (backward ? 1 - share : share));
    return true;
}

static Pose beside(const World *world, Pose middle, Leg leg, double side_m)
{
    Point heading = point_scale(middle.heading, leg > 0 ? 1 : -1);
    return (Pose){point_step(middle.at, kerb_side(world, heading), side_m), heading};
}

Pose road_pose(const World *world, const Road *road, double offset_m, double side_m)
{
    Leg leg;
    LinkSpot spot = locate(world, road, offset_m, &leg);
    return beside(world, link_pose(world, spot.link, spot.along_m), leg, side_m);
}

static Pose on_straight(const World *world, LinkSpot spot)
{
    return (Pose){link_point(world, spot.link, spot.along_m),
                  segment_direction(link_segment(world, spot.link))};
}

Pose road_straight_pose(const World *world, const Road *road, double offset_m, Leg *leg)
{
    Pose middle = on_straight(world, locate(world, road, offset_m, leg));
    return beside(world, middle, *leg, 0);
}

Pose road_end_pose(const World *world, const Road *road, int end, double side_m)
{
    Leg leg;
    Pose middle = on_straight(world, locate(world, road, end ? road->length_m : 0, &leg));
    return beside(world, middle, leg, side_m);
}

static double lane_side_m(const World *world, const Road *road, uint8_t lane)
{
    uint32_t within = lane < road->lane_count ? lane : road->lane_count - 1u;
    return world->network.lanes.items[road->first_lane + within].side_cm / 100.0;
}

/* A turning path is a cubic Bézier curve that leaves one lane and joins the other smoothly. */
static Pose turn_pose(Pose in, Pose out, double share)
{
    double handle_m =
        0.39 * point_distance(in.at, out.at) + 1.5 * most(-point_dot(in.heading, out.heading), 0);
    Point points[] = {in.at, point_step(in.at, in.heading, handle_m),
                      point_sub(out.at, point_scale(out.heading, handle_m)), out.at};
    for (int count = 3; count > 1; count--) {
        for (int i = 0; i < count; i++)
            points[i] = segment_at((Segment){points[i], points[i + 1]}, share);
    }
    Segment tangent = {points[0], points[1]};
    return (Pose){segment_at(tangent, share),
                  handle_m > 0 ? segment_direction(tangent) : in.heading};
}

Pose vehicle_pose(const World *world, Row row, double ahead_m)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Network *network = &world->network;
    Route route = vehicle_route(world, row);
    size_t leg = vehicle->leg[row];
    uint32_t index = network_road(world, route.items[leg]);
    uint8_t lane = vehicle->lane[row];
    double offset_m = vehicle->offset_m[row] + ahead_m;
    bool turning = vehicle_is_turning(vehicle, row);
    if (vehicle->motion[row] == MOTION_PARKED) {
        const Road *road = &network->roads.items[index];
        return road_pose(world, road, offset_m, lane_side_m(world, road, 0) + KERB_M);
    }

    for (;; leg++, turning = false) {
        const Road *road = &network->roads.items[index];
        if (offset_m <= road->length_m || leg + 1 == route.count)
            return road_pose(world, road, offset_m, lane_side_m(world, road, lane));

        const Turn *turn =
            &network->turns.items[network_turn(network, index, route.items[leg + 1])];
        const Road *next = &network->roads.items[turn->to];
        uint8_t next_lane = turning ? vehicle->next_lane[row] : lane;
        offset_m -= road->length_m;
        if (offset_m < turn->length_m)
            return turn_pose(road_pose(world, road, road->length_m, lane_side_m(world, road, lane)),
                             road_pose(world, next, 0, lane_side_m(world, next, next_lane)),
                             offset_m / turn->length_m);
        offset_m -= turn->length_m;
        index = turn->to;
        lane = next_lane;
    }
}

Row vehicle_link(const World *world, Row vehicle)
{
    uint32_t road =
        network_road(world, vehicle_route(world, vehicle).items[world->vehicle.leg[vehicle]]);
    return road_link_spot(world, &world->network.roads.items[road],
                          world->vehicle.offset_m[vehicle])
        .link;
}
