#include "sim/roads/road_works.h"
#include "sim/economy/freight.h"
#include "sim/life/schedule.h"
#include "sim/traffic/incidents.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/buses.h"
#include "sim/travel/walking.h"
#include "world/land.h"
#include "world/roads.h"

/* A link this near the middle of the old one is the same road. */
#define SAME_PLACE_M 8.0

enum {
    SIEVE_KEYS = 4096
};

static Placement seat_of(const World *world, Row row)
{
    const Road *road = vehicle_road(world, row);
    float offset_m = world->vehicle.offset_m[row];
    /* One that is within a junction may as well finish crossing it. */
    if (offset_m > road->length_m) {
        road = &world->network.roads.items[world->network.turns.items[world->vehicle.turn[row]].to];
        offset_m = 0;
    }
    Placement placement = {.vehicle = world->vehicle.rows.id[row]};
    placement.pose = road_straight_pose(world, road, offset_m, &placement.leg);
    return placement;
}

RoadWorks road_works_begin(World *world)
{
    lanes_occupy(world);
    RoadWorks works = {0};
    FOR_ROWS (row, &world->vehicle)
        vec_push(&works.placements, seat_of(world, row));
    for (size_t i = 0; works.placements.count && i < world->network.roads.count; i++) {
        const Road *road = &world->network.roads.items[i];
        vec_push(&works.roads, (OldRoad){road->key, road->shape_hash, road->exits_hash});
    }
    return works;
}

/* What became of a road. */
typedef enum {
    AS_IT_WAS,
    LEADS_OTHERWISE, /* Its ways off differ, and a lane's vehicles must all stay or all move. */
    ALTERED,
} Alteration;

typedef struct {
    World *world;
    Map alterations;          /* By key. */
    bool suspect[SIEVE_KEYS]; /* By a key's low bits, which spares nearly every look in there. */
    Router routers[POOL_MAX_THREADS];
    Itinerary way;
} Repair;

static Alteration alteration_of(const Repair *repair, Leg key)
{
    return repair->suspect[(uint32_t)key % SIEVE_KEYS]
               ? map_get(&repair->alterations, (uint32_t)key)
               : AS_IT_WAS;
}

static void note_alterations(Repair *repair, const RoadWorks *works)
{
    const World *world = repair->world;
    FOR_EACH (old, &works->roads) {
        uint32_t index = network_road(world, old->key);
        const Road *road = index == NO_INDEX ? NULL : &world->network.roads.items[index];
        bool same = road && road->shape_hash == old->shape_hash;
        if (same && road->exits_hash == old->exits_hash)
            continue;
        map_set(&repair->alterations, (uint32_t)old->key, same ? LEADS_OTHERWISE : ALTERED);
        repair->suspect[(uint32_t)old->key % SIEVE_KEYS] = true;
    }
}

/* How many of its route's legs are still as they were, with a turn into each that lies ahead. */
static size_t sound_legs(const Repair *repair, Row row)
{
    const World *world = repair->world;
    Route route = vehicle_route(world, row);
    size_t leg = world->vehicle.leg[row] + 1;
    for (; leg < route.count; leg++) {
        Leg before = route.items[leg - 1], key = route.items[leg];
        if (alteration_of(repair, before) == LEADS_OTHERWISE &&
            (alteration_of(repair, key) == ALTERED ||
             network_turn(&world->network, network_road(world, before), key) == NO_INDEX))
            break;
    }
    return leg;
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
static LinkSpot spot_under(const World *world, const Placement *placement)
{
    Row link = table_find(&world->link.rows, leg_link(placement->leg));
    Point at = placement->pose.at;
    if (link == NO_ROW || segment_distance(link_segment(world, link), at) > 1) {
        Facing wanted = {world, placement->pose.heading};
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
        schedule_alight(world, row, at);
    if (world->vehicle.shipment[row])
        freight_return(world, world->vehicle.shipment[row]);
    bus_unload(&repair->routers[0], world, row, at);
    vehicle_remove(world, row);
}

/* Takes a vehicle that is in no lane. It goes on the way it was facing if it can. */
static void relocate(Repair *repair, const Placement *placement, Row row, float speed,
                     bool was_driving)
{
    World *world = repair->world;
    VehicleTable *vehicle = &world->vehicle;
    VehicleKind kind = vehicle->kind[row];
    LinkSpot spot = spot_under(world, placement);
    Place either = place_of_link(world, spot, LEAVING), onward = {0};
    if (spot.link != NO_ROW) {
        double along =
            point_dot(placement->pose.heading, segment_direction(link_segment(world, spot.link)));
        onward.count = link_road_spot(world, spot, along >= 0 ? 1 : -1, &onward.items[0]);
    }
    /* A bus at its stop is going nowhere yet. */
    Place to = vehicle->doors_tick[row] ? either : vehicle_destination(world, row);
    bool goes_on = router_drive(&repair->routers[0], world, kind, &onward, &to, &repair->way);
    if (!goes_on && !router_drive(&repair->routers[0], world, kind, &either, &to, &repair->way)) {
        give_up(repair, row, placement->pose.at);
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
    const Placement *placement;
    enum {
        UNTOUCHED,
        REROUTE,
        RELOCATE
    } fate;
    Row row;
    bool was_driving;
    float speed;
    Itinerary way; /* For REROUTE. */
} Case;

/* Cuts the vehicle's route down to what still exists, so that the lanes can be filled. */
static Case triage(Repair *repair, const Placement *placement)
{
    Row row = table_row(&repair->world->vehicle.rows, placement->vehicle);
    VehicleTable *vehicle = &repair->world->vehicle;
    Case found = {placement, RELOCATE, row, vehicle->motion[row] != MOTION_PARKED,
                  .speed = vehicle->speed_m_per_s[row]};
    if (alteration_of(repair, vehicle_route(repair->world, row).items[vehicle->leg[row]])) {
        vehicle->motion[row] = MOTION_PARKED;
        vehicle->route[row].size = vehicle->leg[row] = 0;
        return found;
    }
    uint32_t size = (uint32_t)(sound_legs(repair, row) * sizeof(Leg));
    found.fate = size < vehicle->route[row].size ? REROUTE : UNTOUCHED;
    vehicle->route[row].size = size;
    return found;
}

typedef struct {
    Repair *repair;
    VEC(Case) cases; /* Of those that are touched. */
} Docket;

static void find_ways(void *context, size_t begin, size_t end, int worker)
{
    Docket *docket = context;
    for (Case *each = docket->cases.items + begin; each < docket->cases.items + end; each++) {
        if (each->fate == REROUTE &&
            !vehicle_find_way(&docket->repair->routers[worker], docket->repair->world, each->row,
                              NO_INDEX, &each->way))
            each->fate = RELOCATE;
    }
}

static void put_back(Repair *repair, const RoadWorks *works)
{
    World *world = repair->world;
    Docket docket = {.repair = repair};
    FOR_EACH (placement, &works->placements) {
        Case found = triage(repair, placement);
        if (found.fate != UNTOUCHED)
            vec_push(&docket.cases, found);
    }
    lanes_occupy(world);
    router_run(world, world->helpers, docket.cases.count, find_ways, &docket);
    FOR_EACH (each, &docket.cases) {
        if (each->fate == REROUTE) {
            vehicle_reroute(world, each->row, &each->way);
        } else {
            lanes_leave(world, each->row);
            relocate(repair, each->placement, each->row, each->speed, each->was_driving);
        }
        vec_free(&each->way.legs);
    }
    vec_free(&docket.cases);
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
    Repair repair = {.world = world};
    note_alterations(&repair, works);
    put_back(&repair, works);
    walks_mend(&repair.routers[0], world);
    for (size_t i = 0; i < COUNT_OF(repair.routers); i++)
        router_free(&repair.routers[i]);
    vec_free(&repair.way.legs);
    map_free(&repair.alterations);
    vec_free(&works->roads);
    vec_free(&works->placements);
    world_settle(world);
}
