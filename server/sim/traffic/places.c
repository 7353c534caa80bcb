#include "sim/traffic/router.h"
#include "world/gateways.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/transit.h"

/* A halt may be this far past the end of its link before another is looked for. */
#define OVERHANG_M 10.0
/* An imported line may halt this far from its stop, where the map lacks the street that it uses. */
#define HALT_REACH_M 120.0

static Place place_of_junction(const World *world, uint32_t index, PlaceUse use)
{
    const Network *network = &world->network;
    const Junction *junction = &network->junctions.items[index];
    Place place = {.junction = index + 1};
    uint32_t count = use == LEAVING ? junction->exit_count : junction->entry_count;
    for (uint32_t i = 0; i < count && i < PLACE_SPOTS_MAX; i++) {
        uint32_t road = use == LEAVING ? junction->first_exit + i
                                       : network->entries.items[junction->first_entry + i];
        place.items[place.count++] =
            (RoadSpot){road, use == LEAVING ? 0 : network->roads.items[road].length_m};
    }
    return place;
}

Place place_of_link(const World *world, LinkSpot spot, PlaceUse use)
{
    const Network *network = &world->network;
    Place place = {0};
    if (spot.link == NO_ROW || world->link.step[spot.link] == NO_INDEX)
        return place;
    const Chain *chain =
        &network->chains.items[network->steps.items[world->link.step[spot.link]].chain];
    if (chain->inner)
        return place_of_junction(world, chain->junctions[0], use);
    for (int heading = 1; heading >= -1; heading -= 2)
        place.count += link_road_spot(world, spot, heading, &place.items[place.count]);
    return place;
}

Place place_of_door(const World *world, Row building, PlaceUse use)
{
    Row gateway = gateway_of(world, building);
    if (gateway != NO_ROW) {
        const int64_t *nodes = use == LEAVING ? world->gateway.in_node : world->gateway.out_node;
        Place place = place_of_node(world, nodes[gateway], use);
        if (place.count)
            return place;
    }
    Row link = table_find(&world->link.rows, world->building.link[building]);
    return place_of_link(world, (LinkSpot){link, world->building.door_m[building]}, use);
}

Place place_of_parking(const World *world, Parking parking, Row building, PlaceUse use)
{
    LinkSpot entrance = parking_entrance(world, parking, building);
    return entrance.link == NO_ROW ? place_of_door(world, building, use)
                                   : place_of_link(world, entrance, use);
}

Place place_of_load(const World *world, Id shipment, PlaceUse use)
{
    const int64_t *buildings =
        use == LEAVING ? world->shipment.from_building : world->shipment.to_building;
    Row building = table_find(&world->building.rows,
                              (Id)buildings[table_row(&world->shipment.rows, shipment)]);
    return building == NO_ROW ? (Place){0} : place_of_door(world, building, use);
}

static bool may_halt_on(const World *world, VehicleKind kind, Row link)
{
    return kind == VEHICLE_TRAM ? world->link.rails[link] && world->link.step[link] != NO_INDEX
                                : link_lawful_users(world, link) & ACCESS_BUS;
}

static double to_rails(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row link = row_of(world, link, id);
    return may_halt_on(world, VEHICLE_TRAM, link) ? land_stop_distance(world, link, from)
                                                  : INFINITY;
}

Row halt_link_near(const World *world, VehicleKind kind, Point stop)
{
    return kind == VEHICLE_TRAM
               ? find_of(world, link,
                         grid_nearest(&world->link_grid, stop, STOP_REACH_M, to_rails, world))
               : land_nearest_bus_road(world, stop);
}

/* One that has been split or moved may no longer be. It was not split at a node of the map, so
 * there a halt may be short of its stop, for a line that turns off. */
static bool is_beside(const World *world, Row link, Point stop)
{
    Segment segment = link_segment(world, link);
    double along_m =
        point_dot(point_sub(stop, link_point(world, link, 0)), segment_direction(segment));
    bool overhangs = along_m <= -OVERHANG_M || along_m >= world->link.length_m[link] + OVERHANG_M;
    Id end = along_m < 0 ? world->link.from_node[link] : world->link.to_node[link];
    return (!overhangs || world->node.osm_id[row_of(world, node, end)]) &&
           segment_distance(segment, stop) <= HALT_REACH_M;
}

/* Of the link that a halt was on, which is still there, and the one that now takes its place. */
static Row link_instead(const World *world, VehicleKind kind, Point stop, Row own)
{
    Row nearest = halt_link_near(world, kind, stop);
    Segment segment = link_segment(world, own);
    if (segment_distance(segment, stop) > HALT_REACH_M)
        return nearest;
    if (nearest == NO_ROW)
        return own;
    Point heading = segment_direction(segment);
    Point there = link_point(world, nearest, link_spot_near(world, nearest, stop).along_m);
    bool parallel = fabs(point_dot(heading, segment_direction(link_segment(world, nearest)))) > 0.7;
    bool in_line = fabs(point_cross(heading, point_sub(there, segment.a))) < OVERHANG_M;
    return parallel && in_line ? nearest : own;
}

/* On a link, facing as the leg of its own link does, which may be NO_ROW. */
static Place place_facing(const World *world, VehicleKind kind, Point stop, Row link, Row own,
                          Leg leg, PlaceUse use)
{
    LinkSpot spot = link_spot_near(world, link, stop);
    Place place = place_of_link(world, spot, use);
    if (own == NO_ROW || place.junction || place.count < 2)
        return place;
    double along = point_dot(segment_direction(link_segment(world, own)),
                             segment_direction(link_segment(world, link)));
    RoadSpot facing = place.items[(along < 0) != (leg < 0)];
    bool open = world->network.roads.items[facing.road].users >> kind & 1;
    return open ? (Place){.count = 1, .items = {facing}} : place;
}

static Row own_link(const World *world, VehicleKind kind, Leg leg)
{
    Row own = leg ? find_of(world, link, leg_link(leg)) : NO_ROW;
    return own != NO_ROW && may_halt_on(world, kind, own) ? own : NO_ROW;
}

Place place_of_halt(const World *world, VehicleKind kind, Point stop, Leg leg, PlaceUse use)
{
    Row own = own_link(world, kind, leg);
    Row link = own == NO_ROW                 ? halt_link_near(world, kind, stop)
               : is_beside(world, own, stop) ? own
                                             : link_instead(world, kind, stop, own);
    return place_facing(world, kind, stop, link, own, leg, use);
}

/* A halt keeps to the road that its route leaves by, unless that road has been split. */
Place place_of_call(const World *world, Row call, PlaceUse use)
{
    VehicleKind kind = street_vehicle(world->line.mode[call_line(world, call)]);
    Point stop = call_point(world, call);
    Leg leg = (Leg)world->course_stop.link[call];
    Place place = place_of_halt(world, kind, stop, leg, use);
    Route route = table_route(&world->course_stop.rows, world->course_stop.route[call]);
    uint32_t road = route.count > 1 ? network_road(world, route.items[0]) : NO_INDEX;
    Row own = own_link(world, kind, leg);
    if (road == NO_INDEX || own == NO_ROW || !place.count || place.items[0].road == road ||
        network_turn(&world->network, road, route.items[1]) == NO_INDEX)
        return place;
    Place kept = place_facing(world, kind, stop, own, own, leg, use);
    return kept.count == 1 && kept.items[0].road == road ? kept : place;
}

static double to_cyclable(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row link = table_row(&world->link.rows, id);
    return link_main_users(world, link) >> VEHICLE_BICYCLE & 1 && !world->link.tunnel[link]
               ? segment_distance(link_segment(world, link), from)
               : INFINITY;
}

Place place_of_rack(const World *world, Point at, PlaceUse use)
{
    Id link = grid_nearest(&world->link_grid, at, DOOR_REACH_M, to_cyclable, world);
    return place_of_link(world, link_spot_near(world, table_find(&world->link.rows, link), at),
                         use);
}

Place place_of_node(const World *world, int64_t id, PlaceUse use)
{
    Row node = id > 0 && id <= INT32_MAX ? table_find(&world->node.rows, (Id)id) : NO_ROW;
    if (node != NO_ROW && world->node.junction[node] != NO_INDEX)
        return place_of_junction(world, world->node.junction[node], use);
    Arms arms = node == NO_ROW ? (Arms){0} : graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (world->link.step[arm->link] != NO_INDEX)
            return place_of_link(
                world, (LinkSpot){arm->link, arm->leg > 0 ? 0 : world->link.length_m[arm->link]},
                use);
    }
    return (Place){0};
}

uint32_t place_find_road(const World *world, const Place *place, PlaceUse use, uint8_t user,
                         RoadTest *wanted, const void *context)
{
    const Network *network = &world->network;
    VEC(uint32_t) roads = {0};
    Map seen = {0};
    FOR_EACH (spot, place)
        vec_push(&roads, spot->road);
    size_t at = 0;
    for (; at < roads.count && !wanted(context, roads.items[at]); at++) {
        const Road *road = &network->roads.items[roads.items[at]];
        const Junction *junction =
            &network->junctions.items[use == LEAVING ? road->to : road->from];
        for (uint32_t i = 0; i < (use == LEAVING ? junction->exit_count : junction->entry_count);
             i++) {
            uint32_t other = use == LEAVING ? junction->first_exit + i
                                            : network->entries.items[junction->first_entry + i];
            uint32_t turn = use == LEAVING ? network_turn(network, roads.items[at],
                                                          network->roads.items[other].key)
                                           : network_turn(network, other, road->key);
            if (turn != NO_INDEX && network->turns.items[turn].users & user &&
                map_add(&seen, other))
                vec_push(&roads, other);
        }
    }
    uint32_t found = at < roads.count ? roads.items[at] : NO_INDEX;
    vec_free(&roads);
    map_free(&seen);
    return found;
}
