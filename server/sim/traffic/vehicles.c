#include "sim/traffic/vehicles.h"
#include "sim/traffic/counts.h"
#include "sim/traffic/idm.h"
#include "sim/traffic/lanes.h"
#include "world/beyond.h"
#include "world/cars.h"
#include "world/riders.h"
#include "world/roads.h"
#include <string.h>

enum {
    RECALLED_ROADS = 64 /* More than any banned run has. */
};

static void store_route(World *world, Row row, const Itinerary *way)
{
    VehicleTable *vehicle = &world->vehicle;
    vehicle->route[row] =
        table_store(&vehicle->rows, way->legs.items, way->legs.count * sizeof(Leg));
    vehicle->leg[row] = 0;
    vehicle->link[row] = leg_link(way->legs.items[0]);
    vehicle->end_m[row] = way->end_m;
    vehicle->known_delay_ms[row] = way->delay_ms;
    vehicle->idle_ticks[row] = 0;
}

void vehicle_park(World *world, Row row, const Itinerary *way)
{
    VehicleTable *vehicle = &world->vehicle;
    counts_take(world, row, counting_hour(world));
    bool same_road = vehicle->route[row].size &&
                     vehicle_route(world, row).items[vehicle->leg[row]] == way->legs.items[0];
    lanes_leave(world, row);
    kerb_leave(world, row);
    store_route(world, row, way);
    const Road *road = &world->network.roads.items[network_road(world, way->legs.items[0])];
    /* Wholly within the lane, for when it pulls out. */
    float offset_m =
        lesser(greater(way->start_m, (float)world->rules->vehicle[vehicle->kind[row]].length_m),
               road->length_m - STOP_SHORT_M);
    vehicle->driven_m[row] += vehicle->offset_m[row] - offset_m;
    vehicle->offset_m[row] = offset_m;
    vehicle->speed_m_per_s[row] = 0;
    vehicle->lane[row] = (uint8_t)__builtin_ctz(lanes_allowed(world, road, vehicle->kind[row]));
    vehicle->stopped_ticks[row] = vehicle->blocker[row] = vehicle->shown[row] = 0;
    lanes_know(world, row);
    counts_begin_route(world, row, same_road);
}

/* It takes the emptiest lane, as fast as is safe there, unless others are waiting. */
static void drive_onto_map(World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    const TrafficRules *rules = &world->rules->traffic;
    const Road *road = vehicle_road(world, row);
    int best = -1;
    double best_m_per_s = 0;
    for (uint32_t lanes = lanes_allowed(world, road, vehicle->kind[row]); lanes;
         lanes &= lanes - 1) {
        int index = __builtin_ctz(lanes);
        Neighbours near =
            lane_neighbours(world, &world->network.lanes.items[road->first_lane + (uint32_t)index],
                            vehicle->offset_m[row], vehicle->length_m[row]);
        double room_m =
            least(near.gap_ahead_m - rules->gap_m, road->length_m - vehicle->offset_m[row]);
        double leader = near.ahead == NO_ROW ? 0 : vehicle->speed_m_per_s[near.ahead];
        double safe = least(
            least(road->limit_m_per_s, world->rules->vehicle[vehicle->kind[row]].top_kmh / 3.6),
            least(room_m / rules->headway_s,
                  sqrt(leader * leader + 2 * rules->braking_m_per_s2 * most(room_m, 0))));
        if (safe > best_m_per_s && near.follower == NO_ROW) {
            best = index;
            best_m_per_s = safe;
        }
    }
    if (best >= 0 && road->parked <= road->lane_count)
        vehicle_slip_in(world, row, best, (float)best_m_per_s);
}

Row vehicle_add(World *world, VehicleKind kind, Errand errand, const Itinerary *way)
{
    assert(world->network.occupied);
    Row row = table_add(&world->vehicle.rows);
    world->vehicle.kind[row] = (uint8_t)kind;
    world->vehicle.person[row] = errand.person;
    if (errand.person)
        world->person.vehicle[table_row(&world->person.rows, errand.person)] =
            world->vehicle.rows.id[row];
    world->vehicle.to_node[row] = errand.to_node;
    world->vehicle.bus_stop[row] = errand.bus_stop;
    world->vehicle.shipment[row] = errand.shipment;
    world->vehicle.outsider[row] = errand.outsider;
    world->vehicle.road_tick[row] = world_tick(world);
    vehicle_park(world, row, way);
    if (errand.to_node) {
        Point start = point_on_map(vehicle_point(world, row));
        world->vehicle.from_x_m[row] = (float)start.x;
        world->vehicle.from_y_m[row] = (float)start.y;
    }
    if (way->start_m == 0 && !errand.bus_stop &&
        junction_is_gateway(world, vehicle_road(world, row)->from, world->gateway.in_node))
        drive_onto_map(world, row);
    return row;
}

/* The resident's car that a vehicle is, or NO_ROW. */
static Row car_of(const World *world, Row row)
{
    Row person = find_of(world, person, world->vehicle.person[row]);
    return person != NO_ROW && world->vehicle.kind[row] == VEHICLE_CAR ? car_out_with(world, person)
                                                                       : NO_ROW;
}

void vehicle_remove(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    counts_take(world, row, counting_hour(world));
    /* One that has not got to its place is left in the road that it is on. */
    Row car = car_of(world, row);
    if (car != NO_ROW && car_is_moving(world, car))
        car_set(world, car, CAR_PARKED, (Parking){PARKING_KERB, vehicle->link[row]});
    lanes_leave(world, row);
    kerb_leave(world, row);
    vehicle->ahead[row] = NO_ROW;
    /* The flat pass goes over removed rows too, and must find nothing to do. */
    vehicle->speed_m_per_s[row] = vehicle->cruise_m_per_s[row] = 0;
    vehicle->line_m[row] = vehicle->offset_m[row];
    vehicle->goal_m[row] = vehicle->urge[row] = OPEN_ROAD_M;
    vehicle->idle_ticks[row] = UINT32_MAX;
    table_remove(&vehicle->rows, row);
}

void vehicle_reroute(World *world, Row row, const Itinerary *way)
{
    VehicleTable *vehicle = &world->vehicle;
    bool same_turn = vehicle->turn[row] != NO_INDEX && way->legs.count > 1 &&
                     world->network.turns.items[vehicle->turn[row]].to_key == way->legs.items[1];
    counts_take(world, row, counting_hour(world));
    store_route(world, row, way);
    counts_begin_route(world, row, true);
    if (vehicle->motion[row] >= MOTION_AWAITING_SIGNAL && !same_turn)
        vehicle->motion[row] = way->legs.count > 1 ? MOTION_AWAITING_LANE : MOTION_DRIVING;
    lanes_route(world, row);
}

bool vehicle_slip_in(World *world, Row row, int index, float speed_m_per_s)
{
    VehicleTable *vehicle = &world->vehicle;
    Lane *lane =
        &world->network.lanes.items[vehicle_road(world, row)->first_lane + (uint32_t)index];
    Neighbours near = lane_neighbours(world, lane, vehicle->offset_m[row], vehicle->length_m[row]);
    bool cuts_in = near.behind != NO_ROW && vehicle_is_turning(vehicle, near.behind);
    if (near.gap_ahead_m < 0.1f || near.gap_behind_m < 0.1f || cuts_in)
        return false;

    kerb_leave(world, row);
    vehicle->lane[row] = (uint8_t)index;
    vehicle->motion[row] = MOTION_DRIVING;
    vehicle->speed_m_per_s[row] = speed_m_per_s;
    vehicle->road_tick[row] = world_tick(world);
    if (!vehicle->entered_tick[row])
        vehicle->entered_tick[row] = world_tick(world);
    lane_insert(world, row, near.ahead, near.behind);
    lane->used_dm += room_needed_dm(world, row);
    lanes_aim(world, row);
    return true;
}

Place vehicle_destination(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    if (vehicle->person[row]) {
        Row person = table_row(&world->person.rows, vehicle->person[row]);
        Row rider = rider_of(world, person);
        if (rider != NO_ROW)
            return place_of_rack(
                world, call_point(world, row_of(world, course_stop, world->rider.from_call[rider])),
                ARRIVING);
        Row door = row_of(world, building, world->person.place[person]), car = car_of(world, row);
        return place_of_parking(
            world, car == NO_ROW ? own_land(world, door) : car_parking(world, car), door, ARRIVING);
    }
    if (vehicle->outsider[row]) {
        Row building =
            find_of(world, building,
                    outsider_destination(world, row_of(world, outsider, vehicle->outsider[row])));
        return building == NO_ROW ? (Place){0} : place_of_door(world, building, ARRIVING);
    }
    if (vehicle->shipment[row])
        return place_of_load(world, vehicle->shipment[row], ARRIVING);
    if (vehicle->bus_stop[row])
        return place_of_call(world, table_row(&world->course_stop.rows, vehicle->bus_stop[row]),
                             ARRIVING);
    return place_of_node(world, vehicle->to_node[row], ARRIVING);
}

/* The vertex of its road that the last few roads of its route have led it to. */
static uint32_t vertex_reached(const World *world, const Digraph *graph, Row row)
{
    uint32_t road = world->vehicle.road[row], last = world->vehicle.leg[row], vertex = NO_VERTEX;
    if (routing_next_vertex(world, road) == NO_VERTEX)
        return road;
    Route route = vehicle_route(world, row);
    for (uint32_t leg = last > RECALLED_ROADS ? last - RECALLED_ROADS : 0; leg <= last; leg++) {
        const Arc *arc = vertex == NO_VERTEX ? NULL : digraph_arc(graph, vertex, route.items[leg]);
        vertex = arc ? arc->head : network_road(world, route.items[leg]);
    }
    return vertex;
}

bool vehicle_find_way(Router *router, const World *world, Row row, uint32_t first_turn,
                      Itinerary *way)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Road *road = vehicle_road(world, row);
    Driver driver = {vehicle->kind[row],
                     vehicle->person[row] ? vehicle->person[row] : vehicle->rows.id[row], 0};
    const Digraph *graph = routing_graph(world, profile_of(driver.kind, driver.key));
    if (vehicle_is_turning(vehicle, row))
        first_turn = vehicle->turn[row];
    Place to = vehicle_destination(world, row);
    Place from = {.count = 1,
                  .items = {{vehicle->road[row], vehicle->offset_m[row]}},
                  .vertex = vertex_reached(world, graph, row)};
    if (first_turn != NO_INDEX) {
        const Turn *turn = &world->network.turns.items[first_turn];
        const Arc *arc = digraph_arc(graph, from.vertex, turn->to_key);
        if (!(arc->users >> driver.kind & 1))
            return false;
        from.items[0] = (RoadSpot){turn->to, 0};
        from.vertex = arc->head;
    }
    if (!router_drive_as(router, world, driver, &from, &to, way))
        return false;
    if (first_turn != NO_INDEX) {
        vec_push(&way->legs, 0);
        memmove(way->legs.items + 1, way->legs.items, (way->legs.count - 1) * sizeof(Leg));
        way->legs.items[0] = road->key;
    }
    return true;
}
