/* The invariants of vehicles and of those who travel. */
#include "world/check.h"
#include "world/roads.h"

static const char *purpose_fault(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    if ((vehicle->person[row] != 0) + (vehicle->to_node[row] != 0) + (vehicle->bus_stop[row] != 0) +
            (vehicle->shipment[row] != 0) + (vehicle->outsider[row] != 0) !=
        1)
        return "needs exactly one of person, to_node, outsider, shipment and bus_stop";
    if (vehicle->entered_tick[row] > world_tick(world) ||
        vehicle->road_tick[row] > world_tick(world))
        return "entered its road in the future";
    bool halted = vehicle->doors_tick[row] != 0;
    if (halted && (!vehicle->bus_stop[row] || vehicle->motion[row] != MOTION_PARKED))
        return "has a doors_tick but is no bus at a stop";
    return !halted && vehicle->doors[row] != DOORS_CLOSED ? "is under way with its doors open"
                                                          : NULL;
}

static bool has_lane(const Network *network, const Road *road, uint8_t lane, VehicleKind kind)
{
    return lane < road->lane_count &&
           lane_admits(network->lanes.items[road->first_lane + lane].kind, kind);
}

static const char *route_fault(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Network *network = &world->network;
    Route route = vehicle_route(world, row);
    size_t leg = vehicle->leg[row];
    if (leg >= route.count || leg_link(route.items[leg]) != vehicle->link[row])
        return "its link is not the leg of its route";
    uint32_t index = network_road(world, route.items[leg]);
    if (index == NO_INDEX)
        return "its route has a link that starts no road";
    const Road *road = &network->roads.items[index];
    if (!has_lane(network, road, vehicle->lane[row], vehicle->kind[row]))
        return "is in a lane that it may not use";
    if (leg + 1 == route.count && vehicle->motion[row] > MOTION_DRIVING)
        return "is at a junction with no road to go on to";

    double reach_m = road->length_m;
    for (size_t next = leg + 1; next < route.count; next++) {
        uint32_t turn = network_turn(network, index, route.items[next]);
        if (turn == NO_INDEX)
            return "its route has a turn that cannot be made";
        index = network->turns.items[turn].to;
        road = &network->roads.items[index];
        if (!(road->users >> vehicle->kind[row] & 1))
            return "its route has a road with no lane for it";
        if (next > leg + 1 || !vehicle_is_turning(vehicle, row))
            continue;
        if (!has_lane(network, road, vehicle->next_lane[row], vehicle->kind[row]))
            return "is cleared for a lane that it may not use";
        reach_m += most(network->turns.items[turn].length_m,
                        world->rules->vehicle[vehicle->kind[row]].length_m) +
                   0.01;
    }
    if (vehicle->offset_m[row] > reach_m)
        return "is beyond the end of its lane";
    return vehicle->end_m[row] > road->length_m && !vehicle_awaits_route(vehicle, row)
               ? "end_m is beyond the end of its route"
               : NULL;
}

/* A vehicle in a lane, or in line for one. */
typedef struct {
    uint32_t lane;
    double front_m;
    Row vehicle;
    bool queued; /* It is still on the road before. */
} Occupant;

static int front_first(const void *a, const void *b)
{
    const Occupant *first = a, *second = b;
    return first->lane != second->lane ? COMPARE(first->lane, second->lane)
                                       : COMPARE(second->front_m, first->front_m);
}

static const char *spacing_fault(const World *world, const Occupant *ahead, const Occupant *own)
{
    const VehicleTable *vehicle = &world->vehicle;
    double length_m = world->rules->vehicle[vehicle->kind[ahead->vehicle]].length_m;
    /* Offsets have 24 bits. */
    if (own->front_m > ahead->front_m - length_m + 0.01 + fabs(own->front_m) * 1e-6)
        return "overlaps the vehicle ahead";
    if (!own->queued && ahead->queued)
        return "is behind a vehicle that has yet to enter its lane";
    if (!own->queued && vehicle_is_turning(vehicle, own->vehicle) &&
        !vehicle_is_turning(vehicle, ahead->vehicle))
        return "is cleared, but the vehicle ahead is not";
    return NULL;
}

static bool check_spacing(const World *world, Error *error)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Network *network = &world->network;
    VEC(Occupant) all = {0};
    FOR_ROWS (row, vehicle) {
        if (vehicle->motion[row] == MOTION_PARKED)
            continue;
        const Leg *legs = &vehicle_route(world, row).items[vehicle->leg[row]];
        uint32_t index = network_road(world, legs[0]);
        const Road *road = &network->roads.items[index];
        vec_push(&all, (Occupant){road->first_lane + vehicle->lane[row], vehicle->offset_m[row],
                                  row, false});
        if (vehicle->motion[row] != MOTION_CLEARED)
            continue;
        const Turn *turn = &network->turns.items[network_turn(network, index, legs[1])];
        vec_push(&all,
                 (Occupant){network->roads.items[turn->to].first_lane + vehicle->next_lane[row],
                            vehicle->offset_m[row] - (road->length_m + turn->length_m), row, true});
    }
    vec_sort(&all, front_first);

    bool ok = true;
    for (size_t i = 1; ok && i < all.count; i++) {
        const Occupant *own = &all.items[i];
        const char *fault = own[-1].lane == own->lane ? spacing_fault(world, own - 1, own) : NULL;
        ok = !fault || check_broken(error, &vehicle->rows, own->vehicle, fault);
    }
    vec_free(&all);
    return ok;
}

static bool check_kerbs(const World *world, Error *error)
{
    if (!world->network.occupied)
        return true;
    uint32_t *parked = memory_new(world->network.roads.count, sizeof *parked);
    FOR_ROWS (row, &world->vehicle)
        parked[world->vehicle.road[row]] += world->vehicle.motion[row] == MOTION_PARKED;
    bool ok = true;
    for (size_t road = 0; road < world->network.roads.count; road++)
        ok &= parked[road] == world->network.roads.items[road].parked;
    free(parked);
    return ok || error_set(error, "a road's count of parked vehicles is wrong");
}

bool world_check_travel(const World *world, Error *error)
{
    FOR_ROWS (row, &world->vehicle) {
        const char *fault = purpose_fault(world, row);
        if (fault || (fault = route_fault(world, row)))
            return check_broken(error, &world->vehicle.rows, row, fault);
    }
    return world_check_transit(world, error) && check_spacing(world, error) &&
           check_kerbs(world, error) && world_check_travellers(world, error);
}
