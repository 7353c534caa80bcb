#include "sim/roads/rerouting.h"
#include "sim/economy/freight.h"
#include "sim/life/schedule.h"
#include "sim/outside/outsiders.h"
#include "sim/traffic/incidents.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/line_closing.h"
#include "world/roads.h"

/* A link this near the middle of the old one is the same road. */
#define SAME_PLACE_M 8.0

enum {
    /* Searches times the town's roads, as a search may go over them all: in an edit's own tick, */
    WORK_AT_ONCE = 400000,
    WORK_IN_A_TICK = 800000, /* and in each of those after it. */
    TICKS_MAX = 512,         /* To serve every vehicle of a town. */
    LEGS_MEASURED = 8,
};

Placement placement_of(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Road *road = vehicle_road(world, row);
    float offset_m = vehicle->offset_m[row];
    /* One that is within a junction may as well finish crossing it. */
    if (offset_m > road->length_m) {
        road = &world->network.roads.items[world->network.turns.items[vehicle->turn[row]].to];
        offset_m = 0;
    }
    Placement placement = {.vehicle = vehicle->rows.id[row],
                           .speed_m_per_s = vehicle->speed_m_per_s[row],
                           .driving = vehicle->motion[row] != MOTION_PARKED};
    placement.pose = road_straight_pose(world, road, offset_m, &placement.leg);
    return placement;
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

/* The roads that are now where a vehicle was. */
typedef struct {
    Place onward; /* That which goes the way it was facing, if any. */
    Place either;
} Starts;

static Starts starts_of(const World *world, const Placement *placement)
{
    LinkSpot spot = spot_under(world, placement);
    Starts starts = {.either = place_of_link(world, spot, LEAVING)};
    if (spot.link != NO_ROW) {
        double along =
            point_dot(placement->pose.heading, segment_direction(link_segment(world, spot.link)));
        starts.onward.count =
            link_road_spot(world, spot, along >= 0 ? 1 : -1, &starts.onward.items[0]);
    }
    return starts;
}

static void give_up(Router *router, World *world, Row row, Point at)
{
    incident_unreachable(world, at);
    if (world->vehicle.person[row])
        schedule_alight(world, row, at);
    if (world->vehicle.outsider[row]) {
        outsider_give_up(world, row);
        return;
    }
    if (world->vehicle.shipment[row])
        freight_return(world, world->vehicle.shipment[row]);
    if (world->vehicle.run[row])
        run_lose(router, world, row, at);
    else
        vehicle_remove(world, row);
}

/* It drives on if it still goes the way that it was facing, and otherwise waits at the kerb. */
static void set_down(World *world, const Placement *placement, const Itinerary *way, bool goes_on)
{
    VehicleTable *vehicle = &world->vehicle;
    Row row = row_of(world, vehicle, placement->vehicle);
    uint8_t lane = vehicle->lane[row];
    vehicle_park(world, row, way);
    uint32_t allowed = lanes_allowed(world, vehicle_road(world, row), vehicle->kind[row]);
    if (vehicle->doors_tick[row])
        vehicle->idle_ticks[row] = UINT32_MAX;
    else if (placement->driving && goes_on)
        vehicle_slip_in(world, row, allowed >> lane & 1 ? lane : __builtin_ctz(allowed),
                        placement->speed_m_per_s);
}

/* Gives it a whole route from where it was, turning round if it must. */
static void relocate(Router *router, World *world, const Placement *placement)
{
    Row row = row_of(world, vehicle, placement->vehicle);
    VehicleKind kind = world->vehicle.kind[row];
    lanes_leave(world, row);
    Starts starts = starts_of(world, placement);
    /* A bus at its stop is going nowhere yet. */
    Place to = world->vehicle.doors_tick[row] ? starts.either : vehicle_destination(world, row);
    Itinerary way = {0};
    bool goes_on = router_drive(router, world, kind, &starts.onward, &to, &way);
    if (goes_on || router_drive(router, world, kind, &starts.either, &to, &way))
        set_down(world, placement, &way, goes_on);
    else
        give_up(router, world, row, placement->pose.at);
    vec_free(&way.legs);
}

/* Puts it on the first of these roads that it may use, to await its route there. */
static bool set_down_to_wait(World *world, const Placement *placement, const Place *place,
                             bool goes_on)
{
    VehicleKind kind = world->vehicle.kind[row_of(world, vehicle, placement->vehicle)];
    FOR_EACH (spot, place) {
        const Road *road = &world->network.roads.items[spot->road];
        if (!(road->users >> kind & 1))
            continue;
        Itinerary way = {.start_m = spot->offset_m, .end_m = END_UNKNOWN_M};
        vec_push(&way.legs, road->key);
        set_down(world, placement, &way, goes_on);
        vec_free(&way.legs);
        return true;
    }
    return false;
}

/* For one that has lost its road. */
static void relocate_to_wait(Router *router, World *world, const Placement *placement)
{
    Starts starts = starts_of(world, placement);
    if (world->vehicle.doors_tick[row_of(world, vehicle, placement->vehicle)] ||
        (!set_down_to_wait(world, placement, &starts.onward, true) &&
         !set_down_to_wait(world, placement, &starts.either, false)))
        relocate(router, world, placement);
}

typedef struct {
    const World *world;
    Router *routers;
    const Placements *placements;
    Itinerary *ways; /* For each of those; empty if there is none from its own road. */
} Searches;

static void find_ways(void *context, size_t begin, size_t end, int worker)
{
    const Searches *searches = context;
    const World *world = searches->world;
    for (size_t i = begin; i < end; i++) {
        Row row = row_of(world, vehicle, searches->placements->items[i].vehicle);
        if (world->vehicle.route[row].size &&
            !vehicle_find_way(&searches->routers[worker], world, row, NO_INDEX, &searches->ways[i]))
            vec_free(&searches->ways[i].legs);
    }
}

static void reroute(World *world, Pool *pool, Router *routers, const Placements *placements)
{
    Searches searches = {world, routers, placements,
                         memory_new(placements->count, sizeof(Itinerary))};
    router_run(world, pool, placements->count, find_ways, &searches);
    for (size_t i = 0; i < placements->count; i++) {
        const Placement *placement = &placements->items[i];
        if (searches.ways[i].legs.count)
            vehicle_reroute(world, row_of(world, vehicle, placement->vehicle), &searches.ways[i]);
        else
            relocate(&routers[0], world, placement);
        vec_free(&searches.ways[i].legs);
    }
    free(searches.ways);
}

void rerouting_begin(World *world, const Placements *touched)
{
    Router routers[POOL_MAX_THREADS] = {0};
    if (touched->count * world->network.roads.count <= WORK_AT_ONCE) {
        reroute(world, world->helpers, routers, touched);
    } else {
        FOR_EACH (placement, touched) {
            if (!world->vehicle.route[row_of(world, vehicle, placement->vehicle)].size)
                relocate_to_wait(&routers[0], world, placement);
        }
    }
    for (size_t i = 0; i < COUNT_OF(routers); i++)
        router_free(&routers[i]);
}

/* How far it can still drive, or the first part of that. */
static double left_m(const World *world, Row row)
{
    Route route = vehicle_route(world, row);
    size_t first = world->vehicle.leg[row];
    double metres = -world->vehicle.offset_m[row];
    for (size_t leg = first; leg < route.count && leg < first + LEGS_MEASURED; leg++)
        metres += world->network.roads.items[network_road(world, route.items[leg])].length_m;
    return most(metres, 0);
}

void rerouting_advance(Traffic *traffic, World *world)
{
    const VehicleTable *vehicle = &world->vehicle;
    if (world->network.all_routed)
        return;
    Heap waiting = {0};
    FOR_ROWS (row, vehicle) {
        if (vehicle_awaits_route(vehicle, row))
            heap_push(&waiting, (uint64_t)left_m(world, row), row);
    }
    size_t quota =
        WORK_IN_A_TICK / (world->network.roads.count + 1) + vehicle->rows.count / TICKS_MAX + 1;
    Placements nearest = {0};
    while (waiting.count && nearest.count < quota)
        vec_push(&nearest, placement_of(world, heap_pop(&waiting).value));
    reroute(world, traffic->pool, traffic->routers, &nearest);
    world->network.all_routed = !waiting.count;
    vec_free(&nearest);
    vec_free(&waiting);
}
