#include "sim/roads/reseat.h"
#include "base/luck.h"
#include "sim/economy/freight.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/buses.h"
#include "sim/travel/incidents.h"
#include "sim/travel/journey.h"
#include "world/land.h"
#include "world/roads.h"
#include <string.h>

/* A link this near the middle of the old one is the same road. */
#define SAME_PLACE_M 8.0

/* Of every bit, as an offset may be the very end of its lane. */
static uint64_t fold(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return luck_mix(hash + bits + 1);
}

/* Of all that gives an offset and a lane their meaning. Never 0. */
static uint32_t road_hash(const World *world, const Road *road)
{
    Point end = road_end_pose(world, road, 1, 0).at;
    uint64_t hash = fold(fold(fold(fold(0, road->key), road->length_m), end.x), end.y);
    hash = fold(hash, road->users);
    for (uint32_t lane = 0; lane < road->lane_count; lane++)
        hash = fold(hash, world->network.lanes.items[road->first_lane + lane].kind);
    return (uint32_t)hash | 1;
}

/* Of a road and of every way off it, so that a lane's vehicles all stay or all move. */
static uint32_t surroundings_hash(const World *world, const Map *hashes, const Road *road)
{
    uint64_t hash = map_get(hashes, (uint32_t)road->key);
    for (uint32_t i = 0; i < road->turn_count; i++) {
        const Turn *turn = &world->network.turns.items[road->first_turn + i];
        hash = fold(fold(hash, turn->length_m), map_get(hashes, (uint32_t)turn->to_key));
    }
    return (uint32_t)hash;
}

static Map hash_roads(const World *world)
{
    Map hashes = {0};
    for (size_t i = 0; world->vehicle.rows.count && i < world->network.roads.count; i++) {
        const Road *road = &world->network.roads.items[i];
        map_set(&hashes, (uint32_t)road->key, road_hash(world, road));
    }
    return hashes;
}

static Seat seat_of(const World *world, const Map *hashes, Row row)
{
    const Road *road = vehicle_road(world, row);
    Seat seat = {world->vehicle.rows.id[row],
                 .surroundings = surroundings_hash(world, hashes, road)};
    float offset_m = world->vehicle.offset_m[row];
    /* One that is within a junction may as well finish crossing it. */
    if (offset_m > road->length_m) {
        road = &world->network.roads.items[world->network.turns.items[world->vehicle.turn[row]].to];
        offset_m = 0;
    }
    LinkSpot spot = road_link_spot(world, road, offset_m);
    seat.pose = road_pose(world, road, offset_m, 0);
    bool along =
        point_dot(seat.pose.heading, segment_direction(link_segment(world, spot.link))) >= 0;
    seat.leg = (Leg)world->link.rows.id[spot.link] * (along ? 1 : -1);
    return seat;
}

RoadWorks road_works_begin(World *world)
{
    lanes_occupy(world);
    RoadWorks works = {.roads = hash_roads(world)};
    FOR_ROWS (row, &world->vehicle)
        vec_push(&works.seats, seat_of(world, &works.roads, row));
    return works;
}

typedef struct {
    World *world;
    const RoadWorks *works;
    Map hashes;
    Router router;
    Itinerary way;
} Repair;

static bool stays_put(const Repair *repair, const Seat *seat, Row row)
{
    const World *world = repair->world;
    uint32_t road = network_road(world, vehicle_route(world, row).items[world->vehicle.leg[row]]);
    return road != NO_INDEX &&
           surroundings_hash(world, &repair->hashes, &world->network.roads.items[road]) ==
               seat->surroundings;
}

/* How many legs from its own are still as they were, with a turn into each. */
static size_t sound_legs(const Repair *repair, Row row)
{
    const World *world = repair->world;
    Route route = vehicle_route(world, row);
    size_t first = world->vehicle.leg[row], leg = first + 1;
    for (uint32_t road = network_road(world, route.items[first]); leg < route.count; leg++) {
        uint32_t key = (uint32_t)route.items[leg],
                 turn = network_turn(&world->network, road, route.items[leg]);
        if (turn == NO_INDEX ||
            map_get(&repair->hashes, key) != map_get(&repair->works->roads, key))
            break;
        road = world->network.turns.items[turn].to;
    }
    return leg - first;
}

typedef struct {
    const World *world;
    Point heading;
} Facing;

static double to_parallel_lane(const void *context, uint32_t id, Point from)
{
    const Facing *wanted = context;
    Row link = table_row(&wanted->world->link.rows, id);
    Segment segment = link_segment(wanted->world, link);
    bool parallel = fabs(point_dot(segment_direction(segment), wanted->heading)) > 0.7;
    return parallel && wanted->world->link.step[link] != NO_INDEX ? segment_distance(segment, from)
                                                                  : INFINITY;
}

/* Its own link if that is still under it; else one that now is; else its own, wherever it went. */
static LinkSpot spot_under(const World *world, const Seat *seat)
{
    Row link = table_find(&world->link.rows, leg_link(seat->leg));
    Point at = seat->pose.at;
    if (link == NO_ROW || segment_distance(link_segment(world, link), at) > 1) {
        Facing wanted = {world, seat->pose.heading};
        Id nearest = grid_nearest(&world->link_grid, at, SAME_PLACE_M, to_parallel_lane, &wanted);
        link = nearest ? table_row(&world->link.rows, nearest) : link;
    }
    return link_spot_near(world, link, at);
}

static void give_up(Repair *repair, Row row, Point at)
{
    World *world = repair->world;
    incident_unreachable(world, at);
    if (world->vehicle.person[row])
        journey_alight(world, row, at);
    if (world->vehicle.shipment[row])
        freight_return(world, world->vehicle.shipment[row]);
    bus_unload(&repair->router, world, row, at);
    vehicle_remove(world, row);
}

/* Takes a vehicle that is in no lane. It goes on the way it was facing if it can. */
static void reseat(Repair *repair, const Seat *seat, Row row, float speed, bool was_driving)
{
    World *world = repair->world;
    VehicleTable *vehicle = &world->vehicle;
    VehicleKind kind = vehicle->kind[row];
    LinkSpot spot = spot_under(world, seat);
    Place either = place_of_link(world, spot, LEAVING), onward = {.came_by = NO_INDEX};
    if (spot.link != NO_ROW) {
        double along =
            point_dot(seat->pose.heading, segment_direction(link_segment(world, spot.link)));
        onward.count = link_road_spot(world, spot, along >= 0 ? 1 : -1, &onward.items[0]);
    }
    /* A bus at its stop is going nowhere yet. */
    Place to = vehicle->doors_tick[row] ? either : vehicle_destination(world, row);
    bool goes_on = router_drive(&repair->router, world, kind, &onward, &to, &repair->way);
    if (!goes_on && !router_drive(&repair->router, world, kind, &either, &to, &repair->way)) {
        give_up(repair, row, seat->pose.at);
        return;
    }

    uint8_t lane = vehicle->lane[row];
    vehicle_park(world, row, &repair->way);
    uint32_t allowed = lanes_allowed(world, vehicle_road(world, row), kind);
    if (vehicle->doors_tick[row])
        vehicle->idle_ticks[row] = UINT32_MAX;
    else if (was_driving && goes_on)
        vehicle_slip_in(world, row, allowed >> lane & 1 ? lane : __builtin_ctz(allowed), speed);
}

/* What becomes of each vehicle, decided before any is put back. */
typedef struct {
    enum {
        UNTOUCHED,
        REROUTE,
        RESEAT
    } fate;
    bool was_driving;
    float speed;
} Case;

/* Cuts the vehicle's route down to what still exists, so that the lanes can be filled. */
static Case triage(Repair *repair, const Seat *seat, Row row)
{
    VehicleTable *vehicle = &repair->world->vehicle;
    Case found = {RESEAT, vehicle->motion[row] != MOTION_PARKED, vehicle->speed_m_per_s[row]};
    if (!stays_put(repair, seat, row)) {
        vehicle->motion[row] = MOTION_PARKED;
        vehicle->route[row].size = vehicle->leg[row] = 0;
        return found;
    }
    uint32_t size = (uint32_t)((vehicle->leg[row] + sound_legs(repair, row)) * sizeof(Leg));
    found.fate = size < vehicle->route[row].size ? REROUTE : UNTOUCHED;
    vehicle->route[row].size = size;
    return found;
}

static void find_doors(World *world)
{
    FOR_ROWS (row, &world->building) {
        if (table_find(&world->link.rows, world->building.link[row]) == NO_ROW)
            building_find_door(world, row);
    }
}

void road_works_end(World *world, RoadWorks *works)
{
    find_doors(world);
    world->graph.stale = true;
    world_settle(world);
    Repair repair = {world, works, .hashes = hash_roads(world)};
    Case *cases = memory_new(works->seats.count, sizeof *cases);
    for (size_t i = 0; i < works->seats.count; i++) {
        const Seat *seat = &works->seats.items[i];
        cases[i] = triage(&repair, seat, table_row(&world->vehicle.rows, seat->vehicle));
    }

    lanes_occupy(world);
    for (size_t i = 0; i < works->seats.count; i++) {
        const Seat *seat = &works->seats.items[i];
        Row row = table_row(&world->vehicle.rows, seat->vehicle);
        if (cases[i].fate == UNTOUCHED)
            continue;
        router_prepare(world, NULL);
        if (cases[i].fate == REROUTE &&
            vehicle_find_way(&repair.router, world, row, NO_INDEX, &repair.way)) {
            vehicle_reroute(world, row, &repair.way);
            continue;
        }
        lanes_leave(world, row);
        reseat(&repair, seat, row, cases[i].speed, cases[i].was_driving);
    }
    free(cases);
    router_free(&repair.router);
    vec_free(&repair.way.legs);
    map_free(&repair.hashes);
    map_free(&works->roads);
    vec_free(&works->seats);
    world_settle(world);
}
